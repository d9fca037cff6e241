package dev.heapql.model.collections;

import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * The collection classes of all extensions. Of several for one class, the first that fits is used.
 */
public record CustomLayouts(List<CustomLayout> all) {
  public static final CustomLayouts NONE = new CustomLayouts(List.of());

  /** Whether HeapQL knows the class by itself. */
  public static boolean isBuiltIn(String className) {
    return KnownTypes.isListed(className);
  }

  /** The cache key's suffix for a stage that reads collections. */
  public String fingerprint() {
    if (all.isEmpty()) {
      return "";
    }
    CRC32C checksum = new CRC32C();
    checksum.update(all.toString().getBytes(StandardCharsets.UTF_8));
    return "-layouts" + Long.toHexString(checksum.getValue());
  }

  List<CustomLayout> of(HeapClass type) {
    return all.isEmpty()
        ? all
        : all.stream().filter(layout -> layout.className().equals(type.name())).toList();
  }

  /** Whether a layout of the class names the field. Its other fields are the program's own. */
  boolean isDeclared(HeapClass type, Field field) {
    return all.stream()
        .anyMatch(layout -> layout.fields().contains(field.name()) && type.isA(layout.className()));
  }

  /** The declarations of a class of nodes, for it, its subclasses and its arrays. */
  List<CustomLayout.Node> nodesOf(HeapClass type) {
    return all.isEmpty()
        ? List.of()
        : all.stream()
            .flatMap(layout -> Stream.ofNullable(layout.node()))
            .filter(
                node -> type.isA(node.className()) || type.name().equals(node.className() + "[]"))
            .toList();
  }

  /** The class whose declared layouts apply to this one: itself or a superclass. */
  Optional<HeapClass> declaringClass(HeapClass type) {
    return type.lineage().stream().filter(ancestor -> !of(ancestor).isEmpty()).findFirst();
  }

  /** The fields that the layouts of a class name, and the dump lacks, as {@code Class.field}. */
  List<String> missingFields(HeapClass type, Classes classes) {
    List<String> missing = new ArrayList<>();
    for (CustomLayout layout : of(type)) {
      missing.addAll(missingIn(type, layout.fields()));
      CustomLayout.Node node = layout.node();
      if (node != null) {
        for (HeapClass nodeClass : classes.named(node.className())) {
          missing.addAll(missingIn(nodeClass, node.fields()));
        }
      }
    }
    return missing.stream().distinct().toList();
  }

  private static List<String> missingIn(HeapClass type, List<String> names) {
    return names.stream()
        .filter(name -> type.field(name) == null)
        .map(name -> type.simpleName() + "." + name)
        .toList();
  }
}
