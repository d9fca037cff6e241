package dev.heapql.analysis.loaders;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.KnownCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PermanentLoaders;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.Texts;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the class loaders, with the leaked ones first. */
public final class Loaders {
  public static final List<RequiredField> REQUIRED_FOR_NAME =
      List.of(
          RequiredField.of("java.lang.ClassLoader", "name").onlyFor(RequiredField.SINCE_JAVA_9));

  private static final Comparator<Loader> WORST_FIRST =
      Comparator.comparing(Loader::status)
          .thenComparingLong(loader -> -loader.bytes())
          .thenComparingInt(Loader::object);

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final IntPredicate isClosed;

  private Loaders(Snapshot snapshot, IntPredicate isClosed) {
    this.isClosed = isClosed;
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  /** The loaders among some objects. The boot loader is no object, and is not listed. */
  public static List<Loader> among(
      Snapshot snapshot, IntPredicate included, IntPredicate isClosed) {
    return new Loaders(snapshot, isClosed).list(included).stream().sorted(WORST_FIRST).toList();
  }

  /** Those that are {@code CLOSED} or {@code DUPLICATE}. If there is none, nothing is measured. */
  public static List<Loader> leaked(Snapshot snapshot, IntPredicate isClosed) {
    return new Loaders(snapshot, isClosed)
        .list(snapshot.reachability()::isReachable).stream()
            .filter(loader -> loader.status().compareTo(Loader.Status.ACTIVE) < 0)
            .sorted(WORST_FIRST)
            .toList();
  }

  /** The String that a loader was given as its name, or {@link HeapObjects#NONE}. */
  public static int nameOf(Snapshot snapshot, int loader) {
    HeapObjects objects = snapshot.objects();
    return Stream.of("contextName", "webappName", "name")
        .mapToInt(field -> objects.field(field).reference(loader))
        .filter(name -> name != HeapObjects.NONE)
        .filter(name -> snapshot.texts().formOf(objects.classOf(name)) == Texts.Form.STRING)
        .findFirst()
        .orElse(HeapObjects.NONE);
  }

  /**
   * The field by which the rest of the program holds the loader, a class of it or an instance. If
   * that is a thread's own field, it is the thread, which its code should have stopped.
   */
  public static @Nullable String holderOf(Snapshot snapshot, int loader) {
    HeapObjects objects = snapshot.objects();
    Blame blame = new Blame(snapshot);
    int entry =
        blame
            .ancestorsOf(loader)
            .filter(
                id ->
                    Objects.requireNonNullElse(objects.asClass(id), objects.classOf(id)).loader()
                        == loader)
            .reduce(loader, (inner, outer) -> outer);
    Holders holders = Holders.of(snapshot);
    Threads threads = Threads.of(snapshot);
    // The platform's own fields, such as a ProtectionDomain's, are nobody's to clear.
    for (int id : blame.ancestorsOf(entry).toArray()) {
      int source = snapshot.pathTree().parentOf(id);
      Holder holder = holders.of(id);
      boolean isApplications = holder != null && holder.isApplication();
      if (threads.isRunning(id) || (threads.isRunning(source) && !isApplications)) {
        return threads.describeAtWork(threads.isRunning(id) ? id : source);
      }
      if (holder == null
          || holder.kind() != Holder.Kind.FIELD
          || source == PathForest.NONE
          || objects.asClass(source) != null
          || !isPlatformsOrArray(objects.classOf(source))) {
        return holder == null ? null : holder.name();
      }
    }
    return holders.holder(entry);
  }

  private static boolean isPlatformsOrArray(HeapClass type) {
    return type.isArray() || KnownCode.isPlatform(type.name());
  }

  private List<Loader> list(IntPredicate included) {
    int[] loaders =
        Arrays.stream(objects.instancesOf("java.lang.ClassLoader")).filter(included).toArray();
    Map<Integer, List<HeapClass>> defined =
        snapshot.classes().recorded().stream()
            .filter(type -> !type.isArray() && included.test(type.objectId()))
            .collect(Collectors.groupingBy(HeapClass::loader));
    Map<String, Long> copies =
        defined.values().stream()
            .flatMap(List::stream)
            .filter(Loaders::hasChosenName)
            .collect(Collectors.groupingBy(HeapClass::name, Collectors.counting()));
    Lazy<LoaderShares> shares = new Lazy<>(() -> new LoaderShares(snapshot, loaders));
    List<Loader> rows = new ArrayList<>();
    for (int index = 0; index < loaders.length; index++) {
      Job.checkpoint(index);
      List<HeapClass> classes = defined.getOrDefault(loaders[index], List.of());
      List<String> names =
          classes.stream().filter(Loaders::hasChosenName).map(HeapClass::name).toList();
      List<String> duplicates =
          names.stream().filter(name -> copies.getOrDefault(name, 0L) > 1).sorted().toList();
      Loader.Status status = statusOf(loaders[index], 2 * duplicates.size() > names.size());
      rows.add(
          new Loader(loaders[index], status, classes.size(), duplicates, shareAt(index, shares)));
    }
    return rows;
  }

  private static Supplier<Loader.Share> shareAt(int index, Lazy<LoaderShares> shares) {
    return () -> new Loader.Share(shares.get().instances(index), shares.get().bytes(index));
  }

  /** Lambdas of one class share a name, and are no copies of each other. */
  private static boolean hasChosenName(HeapClass type) {
    return !type.isHidden();
  }

  private Loader.Status statusOf(int loader, boolean mostlyDuplicates) {
    if (!snapshot.reachability().isStrong(loader)) {
      return Loader.Status.COLLECTABLE;
    }
    if (isClosed.test(loader)) {
      return Loader.Status.CLOSED;
    }
    boolean replaceable = !PermanentLoaders.include(objects.classOf(loader));
    return mostlyDuplicates && replaceable ? Loader.Status.DUPLICATE : Loader.Status.ACTIVE;
  }
}
