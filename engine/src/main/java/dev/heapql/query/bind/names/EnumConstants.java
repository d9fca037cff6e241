package dev.heapql.query.bind.names;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Span;
import dev.heapql.graph.Strength;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Enums;
import dev.heapql.query.types.Type;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks words against the enums that a value may be, so that a misspelt one is no empty result.
 */
public final class EnumConstants {
  private final Context context;

  public EnumConstants(Context context) {
    this.context = context;
  }

  /** The words that the language itself has. */
  static Optional<String> builtIn(String word) {
    return pick(
        word,
        Stream.concat(
                Type.oneOf(Strength.values()).words().stream(),
                Type.oneOf(RootKind.values()).words().stream())
            .toList());
  }

  /** The constant of that name, or else of that name in other letter case. */
  public static Optional<String> pick(String word, Collection<String> constants) {
    return constants.contains(word)
        ? Optional.of(word)
        : constants.stream().filter(word::equalsIgnoreCase).findFirst();
  }

  /** The constant that a bare word means, if a value of this type can be it. */
  Optional<String> find(String word, Type type) {
    Optional<String> fixed = pick(word, type.words());
    if (fixed.isPresent()
        || !context.hasDump()
        || !type.mayBeObject()
        || type.kind() == Type.Kind.CLASS) {
      return fixed;
    }
    Optional<String> seen = pick(word, namesOf(type.candidates().sample()));
    return seen.or(() -> pick(word, namesOf(type.candidates().list(context.snapshot()))));
  }

  /**
   * As {@link #closedSet}, but spares the search if one look shows that a constant is among them.
   */
  public Optional<Set<String>> closedSetUnlessSeen(Type type, String constant) {
    return namesOf(type.candidates().sample()).contains(constant)
        ? Optional.empty()
        : closedSet(type);
  }

  /** All that a value of this type can be, if it is always an enum constant or a fixed word. */
  public Optional<Set<String>> closedSet(Type type) {
    if (type.kind() == Type.Kind.TEXT || type.kind() == Type.Kind.LIST) {
      return type.words().isEmpty() ? Optional.empty() : Optional.of(new TreeSet<>(type.words()));
    }
    if (type.kind() != Type.Kind.ANY
        || type.candidates().isOpen()
        || type.candidates().anyMatch(context.snapshot(), owner -> Enums.enumOf(owner) == null)) {
      return Optional.empty();
    }
    Set<String> names = namesOf(type.candidates().list(context.snapshot()));
    names.addAll(type.words());
    return Optional.of(names);
  }

  public static UnknownName notAmong(String word, Set<String> constants, Span span) {
    String near = NearMatches.hint(word, constants);
    String all =
        "The constants are "
            + constants.stream().limit(20).collect(Collectors.joining(", "))
            + (constants.size() > 20 ? ", …" : ".");
    return new UnknownName(
        ErrorCode.UNKNOWN_VALUE,
        span,
        "there is no constant '" + word + "' here",
        near.isEmpty() ? all : near);
  }

  private Set<String> namesOf(List<HeapClass> candidates) {
    return Enums.constantsOf(candidates, context);
  }
}
