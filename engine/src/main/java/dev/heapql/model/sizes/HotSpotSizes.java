package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import java.util.List;
import java.util.Set;

/** Sizes as HotSpot has them. */
public final class HotSpotSizes implements Sizes.Rules {
  /** The VM adds fields or padding to these, which no dump shows. */
  private static final Set<String> LARGER_THAN_DECLARED =
      Set.of(
          "java.lang.Class",
          "java.lang.ClassLoader",
          "java.lang.InternalError",
          "java.lang.Module",
          "java.lang.StackFrameInfo",
          "java.lang.Thread",
          "java.lang.invoke.CallSite",
          "java.lang.invoke.MemberName",
          "java.lang.invoke.MethodHandleNatives$CallSiteContext",
          "java.lang.invoke.ResolvedMethodName",
          "java.util.concurrent.ConcurrentHashMap$CounterCell",
          "java.util.concurrent.Exchanger$Node",
          "java.util.concurrent.Exchanger$Slot",
          "java.util.concurrent.ForkJoinPool",
          "java.util.concurrent.ForkJoinPool$WorkQueue",
          "java.util.concurrent.SubmissionPublisher$BufferedSubscription",
          "java.util.concurrent.atomic.Striped64$Cell");

  /** A wider gap than this is garbage, or the end of a region. */
  private static final int MOST_ADDED_BYTES = 512;

  /** Holds the frames of a virtual thread that is not running. */
  private static final String STACK_CHUNK = "jdk.internal.vm.StackChunk";

  /** What the VM adds to a stack chunk beside one reference: a pointer, an int and two bytes. */
  private static final int ADDED_TO_STACK_CHUNK = 14;

  private final HeapObjects objects;
  private final ObjectLayout layout;
  private final AddressGaps gaps;
  private final boolean classByClass;
  private final NamedField stackWords;
  private final long bareClassSize;

  public HotSpotSizes(Classes classes, HeapObjects objects, ObjectLayout layout, AddressGaps gaps) {
    this.objects = objects;
    this.layout = layout;
    this.gaps = gaps;
    this.stackWords = objects.field("size");
    // Only VMs that are too new for the old layout have this class, which spares them the test.
    this.classByClass =
        classes.named("jdk.internal.misc.CDS").isEmpty() && fitsBetterClassByClass(classes);
    this.bareClassSize = instanceSize(classes.classClass());
  }

  private boolean fitsBetterClassByClass(Classes classes) {
    int lead = 0;
    for (HeapClass type : classes.recorded()) {
      long gap = gaps.least(type);
      if (gap != AddressGaps.UNKNOWN && !type.isArray()) {
        lead += layout.instanceSizeClassByClass(type) == gap ? 1 : 0;
        lead -= layout.instanceSize(type) == gap ? 1 : 0;
      }
    }
    return lead > 0;
  }

  @Override
  public long instanceSize(HeapClass type) {
    if (type.name().equals(STACK_CHUNK)) {
      return VARIES;
    }
    long declared = declaredSize(type);
    boolean larger = type.lineage().stream().anyMatch(HotSpotSizes::isEnlarged);
    if (!larger) {
      return declared;
    }
    long measured = Math.min(measuredSize(type), boundFromSuperclass(type));
    return measured == AddressGaps.UNKNOWN ? declared : measured;
  }

  private long declaredSize(HeapClass type) {
    return classByClass ? layout.instanceSizeClassByClass(type) : layout.instanceSize(type);
  }

  private long measuredSize(HeapClass type) {
    long added = gaps.least(type) - declaredSize(type);
    return added >= 0 && added <= MOST_ADDED_BYTES ? gaps.least(type) : AddressGaps.UNKNOWN;
  }

  /** Helps where garbage follows each instance. A deeper subclass may be padded once more. */
  private long boundFromSuperclass(HeapClass type) {
    HeapClass parent = type.superclass();
    if (parent == null || !isEnlarged(parent) || measuredSize(parent) == AddressGaps.UNKNOWN) {
      return AddressGaps.UNKNOWN;
    }
    int reference = layout.referenceBytes();
    long own =
        ObjectLayout.bytesOf(type.fields(), reference)
            - ObjectLayout.bytesOf(parent.fields(), reference);
    return aligned(measuredSize(parent) + own);
  }

  private static boolean isEnlarged(HeapClass type) {
    return LARGER_THAN_DECLARED.contains(type.name());
  }

  /** The fields, then the stack, then a bit for each place in it where a reference could be. */
  @Override
  public long variableSize(int chunk) {
    int reference = layout.referenceBytes();
    long fields =
        ObjectLayout.bytesOf(objects.classOf(chunk).fields(), reference)
            + reference
            + ADDED_TO_STACK_CHUNK;
    long stack = Math.max(0, (int) stackWords.number(chunk, 0)) * (long) Long.BYTES;
    long bitmap = ObjectLayout.alignUp(stack / reference, Long.SIZE) / Byte.SIZE;
    return aligned(aligned(layout.headerBytes() + fields) + stack + bitmap);
  }

  @Override
  public long arraySize(int id, BasicType element, int length) {
    return layout.arraySize(element, length);
  }

  @Override
  public long classSize(HeapClass type) {
    List<Field> statics =
        type.statics().stream().filter(field -> !field.name().startsWith("<")).toList();
    return aligned(bareClassSize + ObjectLayout.bytesOf(statics, layout.referenceBytes()));
  }

  @Override
  public ObjectLayout layout() {
    return layout;
  }

  private long aligned(long size) {
    return ObjectLayout.alignUp(size, layout.alignment());
  }
}
