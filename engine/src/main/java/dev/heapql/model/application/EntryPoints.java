package dev.heapql.model.application;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.SystemProperties;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where the program was started. Only names of loaded classes come out, so no secrets. */
final class EntryPoints {
  private static final Pattern BETWEEN_NAMES = Pattern.compile("[\\s/]+");

  private final Snapshot snapshot;
  private final HeapObjects objects;

  EntryPoints(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  /** The class that {@code java} ran or, if that is a launcher, the one that it was told to run. */
  Optional<String> mainClass() {
    return Stream.concat(launchedClass().stream(), classesInCommand())
        .filter(name -> !KnownCode.isLauncher(name))
        .findFirst();
  }

  /** The package of an Android app's manifest, and that of its subclass of Application. */
  List<String> androidPackages() {
    int thread = staticReference("android.app.ActivityThread", "sCurrentActivityThread");
    int info = follow(follow(thread, "mBoundApplication"), "appInfo");
    Stream<String> manifest = stringAt(follow(info, "packageName")).stream();
    Stream<String> application =
        stringAt(follow(info, "className"))
            .filter(name -> isLoaded(name) && KnownCode.libraryOf(name) == null)
            .map(Packages::of)
            .stream();
    return Stream.concat(manifest.filter(this::hasClasses), application).toList();
  }

  private Optional<String> launchedClass() {
    int launched = staticReference("sun.launcher.LauncherHelper", "appClass");
    return Optional.ofNullable(launched == NONE ? null : objects.asClass(launched))
        .map(HeapClass::name);
  }

  private Stream<String> classesInCommand() {
    String command = SystemProperties.of(snapshot).byName().getOrDefault("sun.java.command", "");
    return BETWEEN_NAMES
        .splitAsStream(command)
        .filter(word -> word.contains("."))
        .flatMap(word -> Stream.concat(Stream.of(word).filter(this::isLoaded), inNamespace(word)));
  }

  /** Clojure compiles the function {@code my-shop.core/run} to {@code my_shop.core$run}. */
  private Stream<String> inNamespace(String namespace) {
    if (!isLoaded("clojure.lang.Namespace")) {
      return Stream.empty();
    }
    String prefix = namespace.replace('-', '_') + "$";
    return classNames().filter(name -> name.startsWith(prefix)).limit(1);
  }

  private boolean isLoaded(String className) {
    return !snapshot.classes().named(className).isEmpty();
  }

  private boolean hasClasses(String packageName) {
    return classNames().anyMatch(name -> name.startsWith(packageName + "."));
  }

  private Stream<String> classNames() {
    return snapshot.classes().recorded().stream().map(HeapClass::name);
  }

  private int staticReference(String className, String field) {
    return objects.staticValue(className, field) instanceof Ref value ? value.id() : NONE;
  }

  private int follow(int id, String field) {
    return objects.field(field).reference(id);
  }

  private Optional<String> stringAt(int id) {
    return Optional.ofNullable(id == NONE ? null : snapshot.texts().string(id));
  }
}
