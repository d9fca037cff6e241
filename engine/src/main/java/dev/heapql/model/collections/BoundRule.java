package dev.heapql.model.collections;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A rule with the names in it resolved for one class. */
final class BoundRule implements CollectionLayout {
  final CompiledRule compiled;
  final boolean isBuiltIn;
  final HeapClass type;

  /** The class that the rule names. */
  final HeapClass owner;

  /** By the indexes of {@link CompiledRule#ownFields}. Null for one that the class lacks. */
  final @Nullable Field[] ownFields;

  final List<PerClass<Optional<Field>>> otherFields;
  final List<PerClass<Boolean>> classTests;

  /** The fields for lack of which the rule does not fit, as {@code Class.field}. */
  final List<String> missing = new ArrayList<>();

  /**
   * @param owner the class that the rule names, whose fields come before those of a subclass
   */
  BoundRule(LayoutRule rule, HeapClass type, HeapClass owner, RuledClasses classes) {
    this.compiled = rule.compiled();
    this.isBuiltIn = rule.isBuiltIn;
    this.type = type;
    this.owner = owner;
    this.ownFields = new Field[compiled.ownFields.size()];
    this.otherFields = compiled.otherFields.stream().map(classes::fieldCalled).toList();
    this.classTests = compiled.classTests.stream().map(classes::instancesOf).toList();

    // The nodes of one collection differ by subclass, and one rule serves them all.
    HeapClass searched = rule.role == LayoutRule.Role.PART ? type : owner;
    for (int i = 0; i < ownFields.length; i++) {
      ownFields[i] = RuledClasses.fieldOrConstant(type, searched, compiled.ownFields.get(i));
    }
    for (List<String> spellings : compiled.required) {
      if (spellings.stream()
          .allMatch(name -> ownFields[compiled.ownFields.indexOf(name)] == null)) {
        spellings.forEach(name -> missing.add(owner.simpleName() + "." + name));
      }
    }
    rule.fieldsOfNodes.forEach((node, fields) -> missing.addAll(classes.lacking(node, fields)));
  }

  /** Whether the rule reads a field. The others are the program's own. */
  boolean reads(Field field) {
    return Arrays.asList(ownFields).contains(field);
  }

  boolean holdsContentIn(Field field) {
    int index = Arrays.asList(ownFields).indexOf(field);
    return index >= 0 && compiled.contentFields.contains(compiled.ownFields.get(index));
  }
}
