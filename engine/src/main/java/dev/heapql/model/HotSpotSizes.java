package dev.heapql.model;

import dev.heapql.hprof.BasicType;
import java.util.List;
import java.util.Set;

/** Sizes as HotSpot has them. */
final class HotSpotSizes implements Sizes.Rules {
  /** The VM adds fields or padding to these, which no dump shows. */
  private static final Set<String> LARGER_THAN_DECLARED =
      Set.of(
          "java.lang.Class",
          "java.lang.ClassLoader",
          "java.lang.InternalError",
          "java.lang.Module",
          "java.lang.Thread",
          "java.lang.invoke.MemberName",
          "java.lang.invoke.MethodHandleNatives$CallSiteContext",
          "java.lang.invoke.ResolvedMethodName",
          "java.util.concurrent.Exchanger$Node",
          "java.util.concurrent.ForkJoinPool",
          "java.util.concurrent.ForkJoinPool$WorkQueue");

  /** A wider gap than this is garbage, or the end of a region. */
  private static final int MOST_ADDED_BYTES = 512;

  private final Layout layout;
  private final Gaps gaps;
  private final long bareClassSize;

  HotSpotSizes(Classes classes, Layout layout, Gaps gaps) {
    this.layout = layout;
    this.gaps = gaps;
    this.bareClassSize = instanceSize(classes.classClass());
  }

  @Override
  public long instanceSize(HeapClass type) {
    long declared = layout.instanceSize(type);
    long gap = gaps.least(type);
    boolean larger =
        type.lineage().stream()
            .anyMatch(ancestor -> LARGER_THAN_DECLARED.contains(ancestor.name()));
    return larger && gap > declared && gap - declared <= MOST_ADDED_BYTES ? gap : declared;
  }

  @Override
  public long arraySize(int id, BasicType element, int length) {
    return layout.arraySize(element, length);
  }

  @Override
  public long classSize(HeapClass type) {
    List<Field> statics =
        type.statics().stream().filter(field -> !field.name().startsWith("<")).toList();
    return Layout.up(
        bareClassSize + Layout.bytesOf(statics, layout.referenceBytes()), layout.alignment());
  }

  @Override
  public Layout layout() {
    return layout;
  }
}
