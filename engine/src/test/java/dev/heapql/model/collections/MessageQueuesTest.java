package dev.heapql.model.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.analysis.Answers;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layouts are those of the classes in Android 16 and 17. */
class MessageQueuesTest {
  private static final int IN_USE = 1;
  private static final int REMOVED = 4;

  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.art();
  private final DumpClass message =
      dump.defineClass(
          "android.os.Message",
          "int what",
          "int flags",
          "long when",
          "long insertSeq",
          "next",
          "obj");

  @Test
  void android17ListsItsStackInTheOrderOfDeliveryWithoutRemovedMessages() {
    DumpInstance first = message.newInstance(1, IN_USE, 20L, 0L);
    DumpInstance removed = message.newInstance(2, IN_USE | REMOVED, 5L, 1L, first);
    DumpInstance earlier = message.newInstance(3, IN_USE, 10L, 2L, removed);
    android17(null, message.newInstance(4, IN_USE, 20L, 3L, earlier), dump.object());

    assertThat(ask("select size, destroyed from MessageQueue")).containsExactly("3 | false");
    assertThat(ask("select m.what from MessageQueue q, elements(q) m"))
        .containsExactly("3", "1", "4");
  }

  @Test
  void android17QuitsByPushingAMessageThatIsNoElement() {
    DumpInstance quitting = dump.object();
    android17(null, message.newInstance(0, 0, 0L, 0L, message.newInstance(1), quitting), quitting);

    assertThat(ask("select size, destroyed from MessageQueue")).containsExactly("1 | true");
  }

  @Test
  void android17StillUsesTheChainForOlderApps() {
    android17(message.newInstance(1), null, dump.object());

    assertThat(ask("select size, destroyed from MessageQueue")).containsExactly("1 | false");
  }

  @Test
  void theSortedSetsOfAndroid16AreNotTakenForAnEmptyQueue() {
    DumpClass queue =
        dump.defineClass(
            "android.os.MessageQueue",
            "boolean mUseConcurrent",
            "boolean mQuittingValue",
            "boolean mQuitting",
            "mMessages",
            "mPriorityQueue");
    dump.root(RootTag.JNI_GLOBAL, queue.newInstance(true, true));
    dump.root(RootTag.JNI_GLOBAL, queue.newInstance(false, false));

    assertThat(ask("select size, destroyed from MessageQueue"))
        .containsExactly("null | true", "0 | false");
  }

  private void android17(DumpInstance chain, DumpInstance top, DumpInstance quitting) {
    DumpInstance stack =
        dump.defineClass("android.os.MessageStack", "mTopValue")
            .setStatic("QUITTING_NODE_OBJ", quitting)
            .newInstance()
            .set("mTopValue", top);
    dump.root(
        RootTag.JNI_GLOBAL,
        dump.defineClass("android.os.MessageQueue", "mMessages", "mStack", "boolean mQuitting")
            .newInstance(chain, stack));
  }

  private List<String> ask(String query) {
    return Answers.of(dump, folder, query);
  }
}
