package dev.heapql.query.bind.members;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.builtin.functions.Contents;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Raises the doubts of a name that is read from objects that lack it, where the binder could not
 * check it. A misspelt field of an element is often a field of some other class, and would be null
 * for every row.
 */
final class AbsentMember {
  private final Context context;
  private final String name;
  private final boolean isAskedOfAValue;
  private final Set<HeapClass> without = ConcurrentHashMap.newKeySet();
  private volatile boolean isOnAny;
  private volatile boolean wasReadFromPrimitive;

  AbsentMember(Compilation compilation, Type owner, String name, boolean builtInOnly) {
    this.context = compilation.context;
    this.name = name;
    // A scan of all classes expects most to lack the name, and so does a rule for many classes.
    boolean expectsAbsence =
        owner.candidates().isMixed() || !compilation.definitions.properties(name).isEmpty();
    boolean isUnchecked = builtInOnly || owner.candidates().isUnlimited() || name.equals("text");
    this.isAskedOfAValue = !expectsAbsence && (builtInOnly || owner.kind() == Type.Kind.ANY);
    if (isUnchecked && !expectsAbsence) {
      context.doubt(this, this::doubt);
    } else if (!expectsAbsence) {
      context.doubt(this, this::doubtAboutPrimitives);
    }
  }

  /** Takes each class that the name is read from, the first time that it is met. */
  void see(HeapClass type, boolean hasMember, boolean isBuiltIn) {
    if (hasMember && !(isBuiltIn && isTextless(type))) {
      isOnAny = true;
    } else if (isAskedOfAValue && name.equals("size")) {
      // One collection of an unknown kind among many that are known would hide the largest.
      context.doubt(Contents.NOT_A_COLLECTION, type);
    } else {
      without.add(type);
    }
  }

  /** Whether some class has had the name, so that those without it raise no doubt. */
  boolean isOnAny() {
    return isOnAny;
  }

  /** Reads the name from what is no object, such as an enum that R8 has turned into an int. */
  @Nullable Object readFromPlain(@Nullable Object value) {
    Object member = PlainMembers.get(value, name);
    if (member == null && (value instanceof Number || value instanceof Boolean)) {
      wasReadFromPrimitive = true;
    }
    return member;
  }

  private boolean isTextless(HeapClass type) {
    return name.equals("text") && !context.values().hasText(type);
  }

  private Optional<Doubt> doubt() {
    if (isOnAny || without.isEmpty()) {
      return doubtAboutPrimitives();
    }
    ClassDoubt doubt =
        new ClassDoubt(
            "'" + name + "' is null for every object that it was read from, since %s has none",
            "Check the name, or rule those objects out first with 'instanceof'.");
    return Optional.of(doubt.about(without));
  }

  private Optional<Doubt> doubtAboutPrimitives() {
    return isOnAny || !wasReadFromPrimitive
        ? Optional.empty()
        : Optional.of(
            new Doubt(
                "'" + name + "' was only ever read from a primitive value, which has no fields",
                "Test the value itself. An enum that R8 has unboxed is its ordinal plus one."));
  }
}
