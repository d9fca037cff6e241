package dev.heapql.android;

import dev.heapql.NoteCode;
import dev.heapql.model.Facts;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Doubt;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The device that a dump is from, and the counts that {@code dumpsys meminfo} gives. */
public final class AndroidFacts {
  /** For an answer that goes by the names of classes, on a dump that {@link #needsMapping}. */
  public static final Doubt OBFUSCATION =
      new Doubt(
          NoteCode.MISSING_NAME,
          "the app looks obfuscated, so renamed classes such as AndroidX's Fragment are not recognized",
          "Give its mapping file. If only its libraries are obfuscated, give a file of one line"
              + " that keeps a name: 'com.example.MainActivity -> com.example.MainActivity:'.");

  private static final int FEWEST_GENERATED_NAMES = 3;

  private static final String BUILD = "android.os.Build";
  private static final String VERSION = BUILD + "$VERSION";

  private AndroidFacts() {}

  /** Whether a dump has Android's framework, as those of Robolectric's tests do too. */
  public static boolean hasFramework(Snapshot snapshot) {
    return snapshot.vm().isAndroid()
        || Stream.of("android.os.Build", "android.app.Activity")
            .anyMatch(name -> !snapshot.classes().named(name).isEmpty());
  }

  /** Whether it is an app's dump with classes called a, b and c, and no mapping for them. */
  public static boolean needsMapping(Snapshot snapshot) {
    return hasFramework(snapshot)
        && !(snapshot.options().names() instanceof Mapping)
        && appClasses(snapshot).filter(MappingFit::hasGeneratedName).count()
            >= FEWEST_GENERATED_NAMES;
  }

  /**
   * Whether a class that has a lifecycle may be there under another name. Android's own are never
   * renamed, and where AndroidX's Fragment has its name, its rule tells whether it fits.
   */
  public static boolean mayHideLifecycles(Snapshot snapshot) {
    return needsMapping(snapshot)
        && snapshot.classes().named("androidx.fragment.app.Fragment").isEmpty();
  }

  /**
   * The classes that were loaded with the app's Application or Activities; all, if it has none. A
   * WebView has its own loader, and is obfuscated in every app.
   */
  private static Stream<HeapClass> appClasses(Snapshot snapshot) {
    List<HeapClass> all = snapshot.classes().recorded();
    Set<Integer> loaders =
        all.stream()
            .filter(type -> type.isA("android.app.Application") || type.isA("android.app.Activity"))
            .map(HeapClass::loader)
            .filter(loader -> loader != HeapObjects.NONE)
            .collect(Collectors.toSet());
    return all.stream().filter(type -> loaders.isEmpty() || loaders.contains(type.loader()));
  }

  /** None for a dump without the framework. */
  public static List<Facts.Fact> of(Snapshot snapshot) {
    if (!hasFramework(snapshot)) {
      return List.of();
    }
    return List.of(
        new Facts.Fact("android_version", textOf(snapshot, stringsOfVersion(snapshot.objects()))),
        new Facts.Fact("device", deviceOf(snapshot)),
        count(snapshot, "activities", "android.app.Activity"),
        count(snapshot, "views", "android.view.View"),
        count(snapshot, "view_root_impls", "android.view.ViewRootImpl"),
        count(snapshot, "app_contexts", "android.app.ContextImpl"),
        count(snapshot, "local_binders", "android.os.Binder"),
        count(snapshot, "proxy_binders", "android.os.BinderProxy"));
  }

  /** The maker and the model, if the dump has the text of either. */
  public static @Nullable String deviceOf(Snapshot snapshot) {
    return textOf(snapshot, stringsOfDevice(snapshot.objects()));
  }

  /** The Strings that the facts quote, and by which Shark tells whether a known leak applies. */
  public static IntStream stringsOfBuild(HeapObjects objects) {
    return Stream.of(
            stringsOfVersion(objects), stringsOfDevice(objects), statics(objects, BUILD, "ID"))
        .flatMapToInt(strings -> strings);
  }

  private static Facts.Fact count(Snapshot snapshot, String name, String className) {
    int[] instances = snapshot.objects().instancesOf(className);
    return new Facts.Fact(
        name, Arrays.stream(instances).filter(snapshot.reachability()::isReachable).count());
  }

  private static IntStream stringsOfVersion(HeapObjects objects) {
    return statics(objects, VERSION, "RELEASE");
  }

  private static IntStream stringsOfDevice(HeapObjects objects) {
    return statics(objects, BUILD, "MANUFACTURER", "MODEL");
  }

  private static IntStream statics(HeapObjects objects, String className, String... fields) {
    return Stream.of(fields)
        .mapToInt(
            field ->
                objects.staticValue(className, field) instanceof Ref value
                    ? value.id()
                    : HeapObjects.NONE);
  }

  private static @Nullable String textOf(Snapshot snapshot, IntStream strings) {
    String text =
        strings
            .mapToObj(snapshot.withSecrets().texts()::string)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" "));
    return text.isEmpty() ? null : text;
  }
}
