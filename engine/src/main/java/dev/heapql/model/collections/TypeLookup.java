package dev.heapql.model.collections;

import static dev.heapql.model.collections.ArrayLayouts.whole;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers.Kind;
import dev.heapql.model.collections.KnownTypes.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Finds how a class is read, from the rules and the {@link KnownTypes}. The first recipe whose
 * fields are all present is used, and if none fits the class cannot be read. A class that is not
 * listed is read as its superclass is.
 */
final class TypeLookup {
  private TypeLookup() {}

  /** It parses no rule, since queries ask it of every class. */
  static Kind kindOf(HeapClass type, RuledClasses ruled) {
    if (type.isArray()) {
      return Kind.ARRAY;
    }
    if (ruled.isPart(type)) {
      return Kind.NONE;
    }
    for (HeapClass ancestor : type.lineage()) {
      List<LayoutRule> rules = rulesOf(ancestor, ruled);
      if (!rules.isEmpty()) {
        return rules.get(0).role.kind;
      }
      Declaration declaration = KnownTypes.declarationOf(ancestor);
      if (declaration != null) {
        return declaration.kind();
      }
    }
    return Kind.NONE;
  }

  static ContainerType typeOf(
      HeapClass type, Kind kind, InternalsReader reader, RuledClasses ruled) {
    if (type.isArray()) {
      CollectionLayout.Direct whole = id -> ArrayLayouts.ofArray(reader, id);
      return new ContainerType(kind, whole, null, List.of());
    }
    // A rule that gives only a kind says that its class keeps its elements as its superclass does.
    Predicate<HeapClass> hasRule = owner -> !ruled.asCollection(owner).isEmpty();
    for (HeapClass ancestor : kind == Kind.NONE ? List.<HeapClass>of() : type.lineage()) {
      List<String> missing = new ArrayList<>();
      for (LayoutRule rule : rulesOf(ancestor, ruled)) {
        BoundRule bound = new BoundRule(rule, type, ancestor, ruled);
        if (bound.compiled.recipe != null && bound.missing.isEmpty()) {
          AddedFields added =
              AddedFields.of(
                  reader.snapshot,
                  type,
                  ancestor,
                  owner -> ruled.hidesFields(owner) || hasRule.test(owner));
          return new ContainerType(kind, bound, added, List.of());
        }
        missing.addAll(0, bound.missing);
      }
      if (!missing.isEmpty()) {
        return new ContainerType(kind, null, null, missing.stream().distinct().toList());
      }

      Declaration declaration = KnownTypes.declarationOf(ancestor);
      if (declaration != null && !declaration.recipes().isEmpty()) {
        return fitting(declaration, kind, type, ancestor, reader, hasRule);
      }
    }
    return new ContainerType(kind, null, null, List.of());
  }

  private static ContainerType fitting(
      Declaration declaration,
      Kind kind,
      HeapClass type,
      HeapClass known,
      InternalsReader reader,
      Predicate<HeapClass> isTrusted) {
    for (LayoutFactory recipe : declaration.recipes()) {
      LayoutFields layoutFields = new LayoutFields(reader, type, known);
      CollectionLayout layout = recipe.layOut(layoutFields);
      if (layoutFields.hasAllRequired()) {
        AddedFields added = AddedFields.of(reader.snapshot, type, known, isTrusted);
        return new ContainerType(kind, layout, added, List.of());
      }
    }
    return new ContainerType(kind, null, null, List.of());
  }

  /** A built-in rule for an anonymous class holds only if that extends a collection of its kind. */
  private static List<LayoutRule> rulesOf(HeapClass type, RuledClasses ruled) {
    List<LayoutRule> rules = ruled.asCollection(type);
    HeapClass parent = type.superclass();
    boolean isOfOtherKind =
        !rules.isEmpty()
            && rules.get(0).isBuiltIn
            && KnownTypes.isAnonymous(type)
            && (parent == null || kindOf(parent, ruled) != rules.get(0).role.kind);
    return isOfOtherKind ? List.of() : rules;
  }
}
