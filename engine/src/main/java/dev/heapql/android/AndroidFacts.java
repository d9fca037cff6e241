package dev.heapql.android;

import dev.heapql.model.Facts;
import dev.heapql.model.Ref;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Doubt;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The device that a dump is from, and the counts that {@code dumpsys meminfo} gives. */
public final class AndroidFacts {
  /** For an answer that goes by the names of classes, on a dump that {@link #needsMapping}. */
  public static final Doubt OBFUSCATION =
      new Doubt(
          "the app looks obfuscated, so renamed classes such as AndroidX's Fragment are not recognized",
          "Pass its --mapping file.");

  private static final int MANY_CLASSES = 10;

  private AndroidFacts() {}

  /** Whether a dump has Android's framework, as those of Robolectric's tests do too. */
  public static boolean hasFramework(Snapshot snapshot) {
    return snapshot.vm().isAndroid()
        || Stream.of("android.os.Build", "android.app.Activity")
            .anyMatch(name -> !snapshot.classes().named(name).isEmpty());
  }

  /** Whether it is an app's dump with many classes called a, b or c, and no mapping for them. */
  public static boolean needsMapping(Snapshot snapshot) {
    return snapshot.vm().isAndroid()
        && !(snapshot.settings().names() instanceof Mapping)
        && snapshot.classes().recorded().stream().filter(MappingFit::hasGeneratedName).count()
            >= MANY_CLASSES;
  }

  /** None for a dump without the framework. */
  public static List<Facts.Fact> of(Snapshot snapshot) {
    if (!hasFramework(snapshot)) {
      return List.of();
    }
    return List.of(
        new Facts.Fact(
            "android_version", staticTexts(snapshot, "android.os.Build$VERSION", "RELEASE")),
        new Facts.Fact(
            "device", staticTexts(snapshot, "android.os.Build", "MANUFACTURER", "MODEL")),
        count(snapshot, "activities", "android.app.Activity"),
        count(snapshot, "views", "android.view.View"),
        count(snapshot, "view_root_impls", "android.view.ViewRootImpl"),
        count(snapshot, "app_contexts", "android.app.ContextImpl"),
        count(snapshot, "local_binders", "android.os.Binder"),
        count(snapshot, "proxy_binders", "android.os.BinderProxy"));
  }

  private static Facts.Fact count(Snapshot snapshot, String name, String className) {
    int[] instances = snapshot.objects().instancesOf(className);
    return new Facts.Fact(
        name, Arrays.stream(instances).filter(snapshot.reachability()::isReachable).count());
  }

  private static @Nullable String staticTexts(
      Snapshot snapshot, String className, String... fields) {
    StringJoiner texts = new StringJoiner(" ");
    for (String field : fields) {
      if (snapshot.objects().staticValue(className, field) instanceof Ref value) {
        Optional.ofNullable(snapshot.withSecrets().texts().string(value.id()))
            .ifPresent(texts::add);
      }
    }
    return texts.length() == 0 ? null : texts.toString();
  }
}
