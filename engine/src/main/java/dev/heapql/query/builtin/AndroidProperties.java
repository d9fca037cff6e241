package dev.heapql.query.builtin;

import dev.heapql.android.NativeSizes;
import dev.heapql.android.ReferenceStates;
import dev.heapql.model.threads.Threads;
import dev.heapql.query.plan.Type;
import java.util.List;

/** The properties that Android's dumps add, and the state of a reference. */
final class AndroidProperties {
  private AndroidProperties() {}

  static List<PropertyDef> all() {
    return List.of(
        PropertyDef.of(
            new Doc(
                "heap",
                "The Android heap that the object is in: app, or the image or zygote that all apps share. Null in other dumps.",
                "select heap, sum(shallow) from objects() group by heap"),
            Type.oneOf(List.of("app", "image", "zygote", "default")),
            context -> context.objects()::heap),
        PropertyDef.of(
            new Doc(
                "native",
                "The native bytes that Android frees with the object, such as a Bitmap's pixels.",
                "select class, native from objects() where native > 0"),
            Type.BYTES,
            context -> id -> NativeSizes.of(context.snapshot()).own(id)),
        PropertyDef.of(
            new Doc(
                "retained_native",
                "The native bytes of the object and of all that it retains.",
                "select class, retained, retained_native from instances(Activity)"),
            Type.BYTES,
            context -> id -> NativeSizes.of(context.snapshot()).retained(id)),
        PropertyDef.of(
            new Doc(
                "allocated_at",
                "The method and line that allocated the object. Null unless allocations were being tracked.",
                "objects() group by allocated_at limit 5"),
            Type.TEXT,
            context -> id -> Threads.of(context.snapshot()).allocationSite(id)),
        PropertyDef.of(
                new Doc(
                    "state",
                    "Of a `Reference`: ACTIVE, PENDING (the collector has given up its referent), ENQUEUED or INACTIVE.",
                    "instances(java.lang.ref.Reference) group by class, state"),
                Type.oneOf(ReferenceStates.State.values()),
                context -> id -> ReferenceStates.of(context.snapshot()).stateOf(id).name())
            .onlyFor((snapshot, type) -> type.isA(ReferenceStates.REFERENCE)));
  }
}
