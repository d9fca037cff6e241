package dev.heapql.benchmarks.workload;

import java.util.LinkedList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Fifteen million objects in three lists, so that paths and dominator chains are millions long. */
final class DeepLists {
  static final class Link {
    final @Nullable Object next;
    final long sequence;

    Link(@Nullable Object next, long sequence) {
      this.next = next;
      this.sequence = sequence;
    }
  }

  static final class DoubleLink {
    final @Nullable DoubleLink previous;
    @Nullable DoubleLink next;

    DoubleLink(@Nullable DoubleLink previous) {
      this.previous = previous;
    }
  }

  final Object singlyLinked;
  final DoubleLink doublyLinked = new DoubleLink(null);

  @SuppressWarnings("JdkObsolete") // Its links are the point.
  final List<Long> queue = new LinkedList<>();

  DeepLists(Scale scale) {
    singlyLinked = chainTo(new Needle(), scale.of(5_000_000));
    DoubleLink last = doublyLinked;
    for (int left = scale.of(4_000_000); left > 0; left--) {
      last.next = new DoubleLink(last);
      last = last.next;
    }
    LongStream.range(0, scale.of(3_000_000)).forEach(queue::add);
  }

  /** The head of a singly linked list whose last link holds {@code end}. */
  static Object chainTo(Object end, int length) {
    Object head = end;
    for (int sequence = 0; sequence < length; sequence++) {
      head = new Link(head, sequence);
    }
    return head;
  }
}
