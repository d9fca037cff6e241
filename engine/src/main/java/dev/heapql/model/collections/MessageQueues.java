package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Ref;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Android's MessageQueue. It has always had a chain of messages in the order of delivery.
 * From Android 17 a process may use a lock-free stack instead, and the other one stays empty.
 */
final class MessageQueues {
  /**
   * {@code Message.FLAG_REMOVED}. Such a message stays on the stack until the looper next wakes.
   */
  private static final int REMOVED = 4;

  private final HeapObjects objects;
  private final NamedField next;
  private final Member chain;
  private final Member stack;
  private final Member sortedSet;

  /** What the message that is pushed by {@code quit()} has for its {@code obj}. */
  private final @Nullable Object quitting;

  private MessageQueues(LayoutFields layoutFields) {
    this.objects = layoutFields.reader.objects;
    this.next = layoutFields.reader.next;
    this.chain = layoutFields.required("mMessages");
    this.stack = layoutFields.optional("mStack");
    this.sortedSet = layoutFields.optional("mPriorityQueue");
    this.quitting = objects.staticValue("android.os.MessageStack", "QUITTING_NODE_OBJ");
  }

  static LayoutFactory recipe() {
    return layoutFields -> (CollectionLayout.Direct) new MessageQueues(layoutFields)::read;
  }

  private Content read(int queue) {
    int first = chain.reference(queue);
    if (first != NONE) {
      return next.isIn(first) ? listOf(messagesFrom(first).toArray()) : Content.UNKNOWN;
    }
    if (usesSortedSets(queue)) {
      return Content.UNKNOWN;
    }
    return stack.reference(queue) == NONE ? listOf() : readStack(stack.reference(queue));
  }

  /** Android 16 has a third implementation, which it gives to system processes alone. */
  private boolean usesSortedSets(int queue) {
    if (!sortedSet.exists()) {
      return false;
    }
    NamedField chosen = objects.field("mUseConcurrent");
    return !chosen.isIn(queue) || chosen.isTrue(queue);
  }

  private Content readStack(int messageStack) {
    NamedField topOfStack = objects.field("mTopValue");
    NamedField flags = objects.field("flags");
    NamedField when = objects.field("when");
    NamedField sequence = objects.field("insertSeq");
    NamedField payload = objects.field("obj");
    int top = topOfStack.reference(messageStack);
    if (!topOfStack.isIn(messageStack)
        || (top != NONE && !Stream.of(next, flags, payload).allMatch(field -> field.isIn(top)))) {
      return Content.UNKNOWN;
    }
    int[] messages =
        messagesFrom(top)
            .filter(message -> (flags.number(message, 0) & REMOVED) == 0)
            .filter(message -> quitting == null || !quitting.equals(payload.value(message)))
            .toArray();
    IntArrays.stableSort(
        messages,
        IntComparator.comparingLong(message -> when.number(message, 0))
            .thenComparing(IntComparator.comparingLong(message -> sequence.number(message, 0))));
    return listOf(messages);
  }

  private IntStream messagesFrom(int first) {
    return IntStream.generate(new Chain(first, next::reference))
        .takeWhile(message -> message != NONE);
  }

  private static Content listOf(int... messages) {
    return new ArrayLayouts.Computed(
        messages.length, index -> InternalsReader.element(new Ref(messages[(int) index])));
  }
}
