package dev.heapql.model.collections;

import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.collections.Containers.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which layout rules apply to each class of one dump. */
final class RuledClasses {
  private final Classes classes;
  private final CustomLayouts custom;
  private final LibraryLayouts libraries = new LibraryLayouts();
  private final PerClass<List<LayoutRule>> rules;
  private final PerClass<Boolean> isPart;
  private final PerClass<List<BoundRule>> asPart;
  private final Map<String, PerClass<Optional<Field>>> fields = new ConcurrentHashMap<>();
  private final Map<String, PerClass<Boolean>> classTests = new ConcurrentHashMap<>();
  private final Map<LayoutRule, Boolean> isUnambiguous = new ConcurrentHashMap<>();

  RuledClasses(Classes classes, CustomLayouts custom) {
    this.classes = classes;
    this.custom = custom;
    this.rules = classes.table(this::findRules);
    this.isPart = classes.table(this::findIfPart);
    this.asPart = classes.table(this::bindAsPart);
  }

  /** The rules that make this very class a collection, in the order in which to try them. */
  List<LayoutRule> asCollection(HeapClass type) {
    List<LayoutRule> all = rules.of(type);
    if (all.isEmpty()) {
      return all;
    }
    List<LayoutRule> some = all.stream().filter(rule -> rule.role.kind != Kind.NONE).toList();
    return some.stream().filter(rule -> rule.role == some.get(0).role).toList();
  }

  /** Whether a rule makes the class a part, or it is an array of those. */
  boolean isPart(HeapClass type) {
    return isPart.of(type);
  }

  /** The rules of a part, in the order in which to try them. */
  List<BoundRule> asPart(HeapClass type) {
    return asPart.of(type);
  }

  /** Whether the fields that a collection has from this class are of no interest to its users. */
  boolean hidesFields(HeapClass owner) {
    return has(owner, LayoutRule.Role.INTERNALS);
  }

  PerClass<Optional<Field>> fieldCalled(String name) {
    return fields.computeIfAbsent(
        name, absent -> classes.table(type -> Optional.ofNullable(field(type.fields(), name))));
  }

  PerClass<Boolean> instancesOf(LayoutClasses names) {
    Predicate<HeapClass> named =
        type -> names.matches(type.name()) || names.abbreviates(type.name());
    return classTests.computeIfAbsent(
        names.toString(), absent -> classes.table(type -> type.lineage().stream().anyMatch(named)));
  }

  /** Those of some fields that a class lacks, as {@code Class.field}. It need not be loaded. */
  List<String> lacking(String className, List<String> names) {
    List<String> missing = new ArrayList<>();
    for (HeapClass type : classes.named(className)) {
      names.stream()
          .filter(name -> field(type.fields(), name) == null)
          .forEach(name -> missing.add(type.simpleName() + "." + name));
    }
    return missing;
  }

  /** A field that a class has from one of its lineage, or a constant of that. */
  static @Nullable Field fieldOrConstant(HeapClass type, HeapClass ancestor, String name) {
    List<Field> all = type.fields();
    Field found = field(all.subList(all.size() - ancestor.fields().size(), all.size()), name);
    for (HeapClass at = ancestor; found == null && at != null; at = at.superclass()) {
      found = at.staticField(name);
    }
    return found;
  }

  /** Scala puts the name of the class before that of a private field which another class reads. */
  private static @Nullable Field field(List<Field> fields, String name) {
    String mangled = "$$".concat(name);
    for (Field field : fields) {
      if (field.name().equals(name) || field.name().endsWith(mangled)) {
        return field;
      }
    }
    return null;
  }

  private boolean has(HeapClass type, LayoutRule.Role role) {
    for (LayoutRule rule : rules.of(type)) {
      if (rule.role == role) {
        return true;
      }
    }
    return false;
  }

  private List<LayoutRule> findRules(HeapClass type) {
    if (type.isArray()) {
      return List.of();
    }
    List<LayoutRule> found = new ArrayList<>(libraries.on(type));
    for (LayoutRule rule : custom.all()) {
      if (rule.owner.matches(type.name())
          || (rule.owner.abbreviates(type.name()) && isUnambiguous(rule))) {
        found.add(rule);
      }
    }
    Collections.reverse(found);
    return List.copyOf(found);
  }

  private boolean isUnambiguous(LayoutRule rule) {
    Predicate<String> meant = name -> rule.owner.matches(name) || rule.owner.abbreviates(name);
    return isUnambiguous.computeIfAbsent(
        rule, absent -> classes.names().stream().filter(meant).count() == 1);
  }

  private boolean findIfPart(HeapClass type) {
    if (type.isArray()) {
      String element = type.name().substring(0, type.name().length() - "[]".length());
      return classes.named(element).stream().anyMatch(this::isPart);
    }
    for (HeapClass ancestor : type.lineage()) {
      if (has(ancestor, LayoutRule.Role.PART)) {
        return true;
      }
      if (!asCollection(ancestor).isEmpty()) {
        break;
      }
    }
    return false;
  }

  private List<BoundRule> bindAsPart(HeapClass type) {
    for (HeapClass ancestor : type.lineage()) {
      if (has(ancestor, LayoutRule.Role.PART)) {
        return rules.of(ancestor).stream()
            .filter(rule -> rule.role == LayoutRule.Role.PART)
            .map(rule -> new BoundRule(rule, type, ancestor, this))
            .toList();
      }
    }
    return List.of();
  }
}
