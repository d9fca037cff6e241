package dev.heapql.model.collections;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.util.List;
import java.util.Set;

/** The classes and fields inside collections. */
final class InternalTypes {
  /** The names of a node's key. A weak map's node is itself the reference to its key. */
  static final List<String> KEY_FIELDS = List.of("key", "mKey", "referent");

  static final List<String> VALUE_FIELDS =
      List.of("value", "val", "item", "element", "data", "mValue");

  /** Where the smallest collections keep their content. */
  private static final Set<String> INLINE_FIELDS = Set.of("e0", "e1", "k", "v", "k0", "v0");

  /** What the nodes are called, inside the class of a known collection. */
  static final Set<String> NODE_NAMES =
      Set.of(
          "Node",
          "Entry",
          "Link",
          "DualNode",
          "TreeNode",
          "HashEntry",
          "HashMapEntry",
          "HashtableEntry",
          "LinkedEntry",
          "LinkedHashMapEntry",
          "TreeMapEntry");

  /** The same for the parts that hold no element themselves. */
  private static final Set<String> OTHER_PART_NAMES =
      Set.of("TreeBin", "Index", "Segment", "CounterCell");

  private InternalTypes() {}

  /** Whether the class is a part, extends one, or is an array of them. */
  static boolean isPart(HeapClass type) {
    if (type.isArray()) {
      String element = type.name().substring(0, type.name().length() - "[]".length());
      return isPartName(element);
    }
    return type.lineage().stream().anyMatch(ancestor -> isPartName(ancestor.name()));
  }

  static boolean holdsContent(Field field) {
    String name = field.name();
    return KEY_FIELDS.contains(name) || VALUE_FIELDS.contains(name) || INLINE_FIELDS.contains(name);
  }

  private static boolean isPartName(String name) {
    int nested = name.lastIndexOf('$');
    String simpleName = name.substring(nested + 1);
    return nested > 0
        && (NODE_NAMES.contains(simpleName) || OTHER_PART_NAMES.contains(simpleName))
        && KnownTypes.hasLayout(name.substring(0, nested));
  }
}
