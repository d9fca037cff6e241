package dev.heapql.query.builtin.properties;

import dev.heapql.android.NativeSizes;
import dev.heapql.android.ReferenceStates;
import dev.heapql.model.threads.AllocationSites;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The properties that Android's dumps add, and the state of a reference. */
public final class AndroidProperties {
  private static final Doubt NO_NATIVE_SIZES =
      new Doubt(
          "this dump does not record native memory, so it counts as 0",
          "Only Android 7 and later do; on a JVM, see buffers().");
  private static final Doubt NO_ALLOCATION_SITES =
      new Doubt(
          "this dump does not record where objects were allocated",
          "On Android, take it while allocations are being tracked.");
  private static final Doubt NO_HEAPS =
      new Doubt(
          "the dump does not say which heap its objects are in, so 'heap' is null",
          "Only a dump from an Android device does, and hprof-conv drops it.");

  private AndroidProperties() {}

  public static List<PropertyDef> all() {
    return List.of(
        PropertyDef.of(
            new Doc(
                "heap",
                "The Android heap that the object is in: app, or the image or zygote that all apps share. Null in other dumps.",
                "select heap, sum(shallow) from objects() group by heap"),
            Type.oneOf(List.of("app", "image", "zygote", "default")),
            context -> id -> heap(context, id)),
        PropertyDef.of(
            new Doc(
                "native",
                "The native bytes that Android frees with the object, such as a Bitmap's pixels.",
                "select class, native from objects() where native > 0"),
            Type.BYTES,
            context -> nativeSize(context, NativeSizes::own)),
        PropertyDef.of(
            new Doc(
                "retained_native",
                "The native bytes of the object and of all that it retains.",
                "select class, retained, retained_native from instances(Activity)"),
            Type.BYTES,
            context -> nativeSize(context, NativeSizes::retained)),
        PropertyDef.of(
            new Doc(
                "allocated_at",
                "The method and line that allocated the object. Null unless allocations were being tracked.",
                "objects() group by allocated_at limit 5"),
            Type.TEXT,
            AndroidProperties::allocationSite),
        PropertyDef.of(
                new Doc(
                    "state",
                    "Of a `Reference`: ACTIVE, PENDING (the garbage collector has cleared its referent), ENQUEUED or INACTIVE.",
                    "instances(java.lang.ref.Reference) group by class, state"),
                Type.oneOf(ReferenceStates.State.values()),
                AndroidProperties::referenceState)
            .onlyFor((snapshot, type) -> type.isA(ReferenceStates.REFERENCE)));
  }

  /** Reads a source's column of native bytes, with the doubts that the properties have. */
  public static <R> Function<R, @Nullable Object> nativeBytes(
      Context context, ToLongFunction<R> read) {
    return row -> {
      requireNativeSizes(context);
      return read.applyAsLong(row);
    };
  }

  /** The same for rows that each stand for one object. */
  public static <R> Function<R, @Nullable Object> retainedNative(
      Context context, ToIntFunction<R> object) {
    return nativeBytes(
        context, row -> NativeSizes.of(context.snapshot()).retained(object.applyAsInt(row)));
  }

  public static void requireNativeSizes(Context context) {
    context.require(NativeSizes.REQUIRED);
    if (!NativeSizes.areRecordedIn(context.snapshot())) {
      context.doubt(NO_NATIVE_SIZES);
    }
  }

  private static IntFunction<@Nullable Object> nativeSize(
      Context context, ToLongBiFunction<NativeSizes, Integer> size) {
    requireNativeSizes(context);
    return id -> size.applyAsLong(NativeSizes.of(context.snapshot()), id);
  }

  private static IntFunction<@Nullable Object> allocationSite(Context context) {
    AllocationSites sites = AllocationSites.of(context.snapshot());
    context.doubt(
        NO_ALLOCATION_SITES,
        () -> sites.areRecorded() ? Optional.empty() : Optional.of(NO_ALLOCATION_SITES));
    return sites::siteOf;
  }

  /** Many classes have a field of this name, so only a read of a Reference needs its fields. */
  private static IntFunction<@Nullable Object> referenceState(Context context) {
    Lazy<ReferenceStates> states =
        new Lazy<>(
            () -> {
              context.require(ReferenceStates.REQUIRED);
              return ReferenceStates.of(context.snapshot());
            });
    return id -> states.get().stateOf(id).name();
  }

  private static @Nullable String heap(Context context, int id) {
    String heap = context.objects().heap(id);
    if (heap == null) {
      context.doubt(NO_HEAPS);
    }
    return heap;
  }
}
