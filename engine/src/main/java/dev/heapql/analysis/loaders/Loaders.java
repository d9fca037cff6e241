package dev.heapql.analysis.loaders;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PermanentLoaders;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.Texts;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the class loaders, with the leaked ones first. */
public final class Loaders {
  public static final List<RequiredField> REQUIRED =
      List.of(
          RequiredField.of("java.net.URLClassLoader", "ucp", "originalUrls"),
          RequiredField.of("jdk.internal.loader.URLClassPath", "closed"),
          RequiredField.of("org.apache.catalina.loader.WebappClassLoaderBase", "state", "started"));

  public static final List<RequiredField> REQUIRED_FOR_NAME =
      List.of(
          RequiredField.of("java.lang.ClassLoader", "name").onlyFor(RequiredField.SINCE_JAVA_9));

  private static final Comparator<Loader> WORST_FIRST =
      Comparator.comparing(Loader::status)
          .thenComparingLong(loader -> -loader.bytes())
          .thenComparingInt(Loader::object);

  /** The values of Tomcat's {@code LifecycleState} after a web application has stopped. */
  private static final Set<String> STOPPED = Set.of("STOPPED", "DESTROYING", "DESTROYED");

  private final Snapshot snapshot;
  private final HeapObjects objects;

  private Loaders(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  /** The loaders among some objects. The boot loader is no object, and is not listed. */
  public static List<Loader> among(Snapshot snapshot, IntPredicate included) {
    return new Loaders(snapshot).list(included);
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

  /** The field by which the rest of the program holds the loader, a class of it or an instance. */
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
    String holder = Holders.of(snapshot).holder(entry);
    String variable = Blame.isThreadLocals(holder) ? blame.threadLocalOver(entry) : null;
    return variable != null ? variable : holder;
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
    LoaderShares shares = new LoaderShares(snapshot, loaders);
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
          new Loader(
              loaders[index],
              status,
              classes.size(),
              shares.instances(index),
              duplicates,
              shares.bytes(index)));
    }
    rows.sort(WORST_FIRST);
    return rows;
  }

  /** Lambdas of one class share a name, and are no copies of each other. */
  private static boolean hasChosenName(HeapClass type) {
    return !type.isHidden();
  }

  private Loader.Status statusOf(int loader, boolean mostlyDuplicates) {
    if (!snapshot.reachability().isStrong(loader)) {
      return Loader.Status.COLLECTABLE;
    }
    if (isClosed(loader)) {
      return Loader.Status.CLOSED;
    }
    boolean replaceable = !PermanentLoaders.include(objects.classOf(loader));
    return mostlyDuplicates && replaceable ? Loader.Status.DUPLICATE : Loader.Status.ACTIVE;
  }

  private boolean isClosed(int loader) {
    HeapClass type = objects.classOf(loader);
    if (type.isA("org.apache.catalina.loader.WebappClassLoaderBase")
        || type.isA("org.apache.catalina.loader.WebappClassLoader")) {
      Object state = snapshot.texts().value(objects.field("state").reference(loader));
      return state != null
          ? STOPPED.contains(state.toString())
          : objects.field("started").number(loader, 1) == 0;
    }
    return objects.field("closed").isTrue(objects.field("ucp").reference(loader));
  }
}
