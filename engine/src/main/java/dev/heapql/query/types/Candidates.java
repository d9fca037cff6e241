package dev.heapql.query.types;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that the objects of an expression may have, by which a misspelt name is told from one
 * that merely matches nothing.
 *
 * <p>Dumps do not record the types of fields, so those are learnt from the objects. One look
 * usually shows that a name is right, and only to prove it wrong are all of them read.
 */
public final class Candidates {
  /** Any class at all. */
  public static final Candidates ANY = new Candidates(List::of, null, false);

  /** Any class, on the rows of a source of mixed classes, where built-in properties come first. */
  public static final Candidates MIXED = new Candidates(List::of, null, true);

  private final Supplier<List<HeapClass>> some;
  private final @Nullable Supplier<List<HeapClass>> all;
  private final boolean mixed;

  private Candidates(
      Supplier<List<HeapClass>> some, @Nullable Supplier<List<HeapClass>> all, boolean mixed) {
    this.some = some;
    this.all = all;
    this.mixed = mixed;
  }

  public static Candidates of(List<HeapClass> classes) {
    Supplier<List<HeapClass>> known = () -> classes;
    return new Candidates(known, known, false);
  }

  /** The classes of what a field refers to, in instances of these classes. */
  public Candidates ofField(Snapshot snapshot, NamedField field) {
    return new Candidates(
        new Lazy<>(() -> sampleField(snapshot, field)),
        new Lazy<>(() -> scanField(snapshot, field)),
        false);
  }

  public Candidates or(Candidates other) {
    Supplier<List<HeapClass>> mine = all;
    Supplier<List<HeapClass>> theirs = other.all;
    if (mine == null || theirs == null) {
      return mixed || other.mixed ? MIXED : ANY;
    }
    return new Candidates(
        () -> concat(some.get(), other.some.get()), () -> concat(mine.get(), theirs.get()), false);
  }

  /** Whether any class is possible, as is known without reading an object. */
  public boolean isUnlimited() {
    return all == null;
  }

  public boolean isMixed() {
    return mixed;
  }

  /** Some of them, or none, found at next to no cost. */
  public List<HeapClass> sample() {
    return some.get();
  }

  public boolean isSampleComplete() {
    return some.equals(all);
  }

  /** Whether nothing is known that would rule a class out. */
  public boolean isOpen() {
    return some.get().isEmpty() && (all == null || all.get().isEmpty());
  }

  public boolean anyMatch(Snapshot snapshot, Predicate<HeapClass> test) {
    return some.get().stream().anyMatch(test) || list(snapshot).stream().anyMatch(test);
  }

  /** All of them. A field that is null everywhere says nothing, and so allows any class. */
  public List<HeapClass> list(Snapshot snapshot) {
    List<HeapClass> known = all == null ? List.of() : all.get();
    return known.isEmpty() ? snapshot.classes().all() : known;
  }

  private List<HeapClass> sampleField(Snapshot snapshot, NamedField field) {
    HeapObjects objects = snapshot.objects();
    return some.get().stream()
        .filter(type -> objects.count(type) > 0)
        .mapToInt(type -> field.reference(objects.firstOf(type)))
        .filter(target -> target != HeapObjects.NONE)
        .mapToObj(objects::classOf)
        .distinct()
        .toList();
  }

  private List<HeapClass> scanField(Snapshot snapshot, NamedField field) {
    HeapObjects objects = snapshot.objects();
    Set<HeapClass> owners = new HashSet<>(list(snapshot));
    // A class object's statics are read by the same names, and may hold anything.
    if (all == null || owners.contains(snapshot.classes().classClass())) {
      return List.of();
    }
    ClassSet declaring =
        snapshot.classes().where(type -> owners.contains(type) && field.isIn(type));
    boolean[] seen = new boolean[snapshot.classes().count()];
    Parallel.forBlocks(
        objects.count(),
        (from, to) -> {
          for (int owner : objects.instancesOf(declaring, from, to).toIntArray()) {
            int target = field.reference(owner);
            if (target != HeapObjects.NONE && !seen[objects.classIndex(target)]) {
              seen[objects.classIndex(target)] = true;
            }
          }
        });
    return snapshot.classes().where(type -> seen[type.index()]).list();
  }

  private static List<HeapClass> concat(List<HeapClass> first, List<HeapClass> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
