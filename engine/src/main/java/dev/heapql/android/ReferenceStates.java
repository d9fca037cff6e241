package dev.heapql.android;

import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells how far each {@code java.lang.ref.Reference} has come on its way to its queue. */
public final class ReferenceStates {
  public static final String REFERENCE = "java.lang.ref.Reference";
  private static final String QUEUE = "java.lang.ref.ReferenceQueue";

  public static final List<RequiredField> REQUIRED =
      List.of(
          RequiredField.of(REFERENCE, "queue"),
          RequiredField.of(REFERENCE, "next", "queueNext"),
          RequiredField.of(REFERENCE, "discovered", "pendingNext"));

  /** The stages in the life of a reference. */
  public enum State {
    /** It has its referent. */
    ACTIVE,
    /** The collector has cleared the referent, and the reference has yet to reach its queue. */
    PENDING,
    /** It is in its queue. */
    ENQUEUED,
    /** Nothing more will happen to it. */
    INACTIVE
  }

  private final HeapObjects objects;

  /** Only what Reference itself declares: finalizers and cleaners have a {@code next} too. */
  private final PerClass<Map<String, Field>> fields;

  private final @Nullable Object hotSpotEnqueuedMark;
  private final @Nullable Object artDequeuedMark;

  private ReferenceStates(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.fields = snapshot.classes().table(ReferenceStates::inheritedFields);
    this.hotSpotEnqueuedMark = objects.staticValue(QUEUE, "ENQUEUED");
    this.artDequeuedMark = objects.staticValue(QUEUE, "sQueueNextUnenqueued");
  }

  public static ReferenceStates of(Snapshot snapshot) {
    return snapshot.part(ReferenceStates.class, ReferenceStates::new);
  }

  public State stateOf(int reference) {
    return fields.of(objects.classOf(reference)).containsKey("queueNext")
        ? onAndroid(reference)
        : onHotSpot(reference);
  }

  private State onHotSpot(int reference) {
    Ref queue = read(reference, "queue");
    if (queue != null && queue.equals(hotSpotEnqueuedMark)) {
      return State.ENQUEUED;
    }
    boolean discovered = read(reference, "discovered") != null;
    // Up to Java 8, and for finalizers since, the collector marks its decision in this field.
    if (read(reference, "next") != null) {
      boolean awaited =
          queue != null && !objects.classOf(queue.id()).name().equals(QUEUE + "$Null");
      return discovered || awaited ? State.PENDING : State.INACTIVE;
    }
    if (hasReferent(reference)) {
      return State.ACTIVE;
    }
    return discovered ? State.PENDING : State.INACTIVE;
  }

  private State onAndroid(int reference) {
    Ref queueNext = read(reference, "queueNext");
    if (queueNext != null) {
      return queueNext.equals(artDequeuedMark) ? State.INACTIVE : State.ENQUEUED;
    }
    Ref pendingNext = read(reference, "pendingNext");
    if (pendingNext != null) {
      // One that has left the pending list points to itself. With a queue, it is on its way there.
      boolean done = pendingNext.id() == reference && read(reference, "queue") == null;
      return done ? State.INACTIVE : State.PENDING;
    }
    return hasReferent(reference) ? State.ACTIVE : State.INACTIVE;
  }

  /** The referent may be an object that the dump leaves out. */
  private boolean hasReferent(int reference) {
    Field referent = fields.of(objects.classOf(reference)).get("referent");
    return referent != null && objects.bits(reference, referent) != 0;
  }

  private @Nullable Ref read(int reference, String name) {
    Field field = fields.of(objects.classOf(reference)).get(name);
    return field == null ? null : Ref.orNull(objects.reference(reference, field));
  }

  private static Map<String, Field> inheritedFields(HeapClass type) {
    return type.fields().stream()
        .filter(field -> field.owner().name().equals(REFERENCE))
        .collect(Collectors.toMap(Field::name, field -> field, (first, second) -> first));
  }
}
