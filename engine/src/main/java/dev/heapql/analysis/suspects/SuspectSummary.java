package dev.heapql.analysis.suspects;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.analysis.blame.Tally;
import dev.heapql.graph.Strength;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Amounts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Puts a suspect into words. They are shared, so they name code and never quote the heap. */
final class SuspectSummary {
  private static final int ELEMENTS_TO_SAMPLE = 100;
  private static final int OUTER_HOLDERS = 2;
  private static final int CLASSES_IN_CONTENTS = 3;

  /** Fewer instances of a class are the suspect's structure, and not what fills it. */
  private static final int LEAST_TELLING_COUNT = 100;

  /** A bound would not help a collection with fewer elements. */
  private static final int FEWEST_TO_BOUND = 10;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Containers containers;
  private final DominatorComponent component;
  private final int object;
  private final List<Tally> byClass;
  private final List<Tally> contents;

  SuspectSummary(Snapshot snapshot, DominatorComponent component, int object, List<Tally> byClass) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.containers = Containers.of(snapshot);
    this.component = component;
    this.object = object;
    this.byClass = byClass;
    this.contents =
        byClass.stream()
            .limit(CLASSES_IN_CONTENTS)
            .filter(tally -> tally.bytes() >= component.bytes / 100)
            .toList();
  }

  /** As in {@code 2,000 byte[] (31.3 MB), 2,000 Session (46.9 KB)}. */
  String contents() {
    return contents.stream().map(this::describe).collect(Collectors.joining(", "));
  }

  /**
   * What is held, and by whom.
   *
   * @param accumulationPoint where the paths to a group meet, if they do
   * @param hasUsualHolder whether most of a group have one holder
   */
  String description(double share, int accumulationPoint, boolean hasUsualHolder) {
    String amount =
        String.format(Locale.ROOT, "%s (%.0f%% of the heap)", Amounts.bytes(component.bytes), share)
            + Amounts.andNative(component.nativeBytes);
    String finding =
        isGroup()
            ? "%s instances of %s keep %s"
                .formatted(Amounts.count(component.members.count()), nameOf(component.type), amount)
            : "%s, held by %s, keeps %s".formatted(subject(), holderInContext(object), amount);
    String mainly = contents.isEmpty() || isPlainData() ? "" : ", above all " + contents();
    boolean hasOthers = snapshot.retained(object) > component.bytes;
    String sentence =
        finding
            + (component.hasSharedParts ? " with what is reached the same way" : "")
            + (hasOthers ? " besides the other suspects within it" : "")
            + mainly
            + ". ";
    return sentence
        + applicationsContent(sentence)
        + (isGroup() ? describeGroupHolder(accumulationPoint, hasUsualHolder) : "");
  }

  /**
   * What to do.
   *
   * @param variable the field of the ThreadLocal that retains the memory, if it does
   * @param user the thread that is to blame for it, or NONE
   */
  String advice(int accumulationPoint, @Nullable Holder variable, int user) {
    return user == HeapObjects.NONE ? adviceOnHolder(accumulationPoint, variable) : adviceFor(user);
  }

  /** The bytes are mostly strings and arrays, which belong to objects that the reader knows. */
  private String applicationsContent(String saidAlready) {
    ApplicationCode application = ApplicationCode.of(snapshot);
    return byClass.stream()
        .filter(tally -> application.contains(objects.classOf(tally.example())))
        .filter(tally -> tally.count() >= LEAST_TELLING_COUNT)
        .findFirst()
        .filter(tally -> !saidAlready.contains(objects.classOf(tally.example()).simpleName()))
        .map(tally -> "That includes " + describe(tally) + ". ")
        .orElse("");
  }

  private String adviceFor(int user) {
    return "A thread is using it in %s: have that method take less at a time, or see that what it adds is bounded."
        .formatted(requireNonNull(Threads.of(snapshot).applicationCall(user)).place());
  }

  private static String nameOf(HeapClass type) {
    return type.name() + (type.hasMixedInstances() ? " (or a class that R8 merged with it)" : "");
  }

  private boolean isGroup() {
    return component.members.count() > 1;
  }

  private boolean isPlainData() {
    return component.type.isArray() && component.type.elementType() != BasicType.OBJECT;
  }

  private String subject() {
    HeapClass represented = objects.asClass(object);
    if (represented != null) {
      return "The class " + represented.name();
    }
    if (component.form == DominatorComponent.Form.CHAIN) {
      return "A linked structure of " + nameOf(component.type);
    }
    return "One " + withSize(object) + kindOfElements(object);
  }

  private String withSize(int id) {
    String name = nameOf(objects.classOf(id));
    long size = containers.size(id);
    if (size < 0) {
      return name;
    }
    boolean map = containers.kindOf(objects.classOf(id)) == Containers.Kind.MAP;
    String content =
        map ? Amounts.count(size, "entry", "entries") : Amounts.count(size, "element", "elements");
    return name + " of " + content;
  }

  /** The bytes of a cache are mostly strings and arrays, but it is known by what it caches. */
  private String kindOfElements(int collection) {
    Map<String, Long> counts =
        StreamSupport.stream(containers.elements(collection).spliterator(), false)
            .limit(ELEMENTS_TO_SAMPLE)
            .map(
                element -> element instanceof Ref ref ? objects.classOf(ref.id()).simpleName() : "")
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    long sampled = counts.values().stream().mapToLong(Long::longValue).sum();
    return counts.entrySet().stream()
        .filter(count -> !count.getKey().isEmpty() && 2 * count.getValue() > sampled)
        .map(count -> " such as " + count.getKey())
        .findFirst()
        .orElse("");
  }

  private String describeGroupHolder(int accumulationPoint, boolean hasUsualHolder) {
    if (!hasUsualHolder) {
      return isCollection(accumulationPoint)
          ? "They have no usual holder, but most are reached through "
              + whereIs(accumulationPoint)
              + ". "
          : "They have no usual holder: group them by holder to see each one's share. ";
    }
    String holder = holderOf(object);
    if (!isCollection(accumulationPoint)) {
      return "The usual holder is " + holder + ". ";
    }
    String outer = holderOf(accumulationPoint);
    String where = whereIs(accumulationPoint);
    return outer.equals(holder)
        ? "Most are in " + where + ". "
        : "The usual holder is " + holder + ", reached through " + where + ". ";
  }

  private String whereIs(int collection) {
    return "one " + withSize(collection) + " in " + holderInContext(collection);
  }

  private boolean isCollection(int id) {
    return id != HeapObjects.NONE && containers.kindOf(objects.classOf(id)) != Containers.Kind.NONE;
  }

  private String adviceOnHolder(int accumulationPoint, @Nullable Holder variable) {
    if (isTrueOfMost(this::concernsFinalizers)) {
      return "These objects have finalizers: see whether the finalizer thread is stuck or too slow.";
    }
    if (isTrueOfMost(id -> !snapshot.reachability().isStrong(id))) {
      return "No strong reference holds this, so the collector can free it when it needs to.";
    }
    if (variable != null) {
      return "The memory hangs from the ThreadLocal "
          + variable.name()
          + ": call its remove() when a thread has done its task.";
    }
    if (component.type.isA("java.lang.Thread")) {
      return isGroup()
          ? "Bound the number of threads, or see in threads() what each one keeps."
          : "See in frames() and thread_locals() what the thread is working on.";
    }
    if (component.type.isA("java.lang.ClassLoader")) {
      return "See in loaders() whether a loader has leaked, and in dominated() which classes are large.";
    }
    if (isGroup() && component.type.equals(snapshot.classes().classClass())) {
      return "These are loaded classes and their statics: dominators() shows the largest.";
    }
    if (isGroup()) {
      return "Check that each is let go when it is done with; \"all paths to\" one of them shows every holder.";
    }
    if (isPlainData() || snapshot.texts().formOf(component.type) != Texts.Form.OTHER) {
      return "Check that it must be so large, and must stay in memory.";
    }
    if (hasFewElements(accumulationPoint)) {
      return "It is large for what each element keeps, and not for their number: dominated() shows the largest.";
    }
    return isCollection(accumulationPoint) || component.form == DominatorComponent.Form.CHAIN
        ? "Bound it, or remove what is no longer needed."
        : "Check that it should still be alive; dominated() shows its largest parts.";
  }

  private boolean hasFewElements(int id) {
    long size = isCollection(id) ? containers.size(id) : -1;
    return size >= 0 && size < FEWEST_TO_BOUND;
  }

  /** The typical member is asked first, which mostly saves asking the others. */
  private boolean isTrueOfMost(IntPredicate test) {
    return test.test(object) && component.mostMembers(test);
  }

  private boolean concernsFinalizers(int id) {
    return snapshot.reachability().of(id) == Strength.FINALIZER
        || snapshot.references().referentStrength(id) == Strength.FINALIZER;
  }

  /**
   * A library's field is known by the fields above it, and an entry's field by its collection's.
   */
  private String holderInContext(int id) {
    Holders holders = Holders.of(snapshot);
    Holder holder = requireNonNull(holders.of(id));
    String outer =
        new Blame(snapshot)
            .ancestorsOf(id)
            .takeWhile(above -> above == id || !holders.isBoundary(above))
            .mapToObj(holders::of)
            .takeWhile(above -> above.equals(holder) || above.kind() == Holder.Kind.FIELD)
            .filter(above -> above.isApplication() || !holder.isApplication())
            .map(Holder::name)
            .distinct()
            .skip(1)
            .limit(OUTER_HOLDERS)
            .collect(Collectors.joining(", in "));
    return holder.anonymousName() + (outer.isEmpty() ? "" : " (in " + outer + ")");
  }

  private String holderOf(int id) {
    return requireNonNull(Holders.of(snapshot).of(id)).anonymousName();
  }

  private String describe(Tally tally) {
    String name = objects.classOf(tally.example()).simpleName();
    return Amounts.count(tally.count()) + " " + name + " (" + Amounts.bytes(tally.bytes()) + ")";
  }
}
