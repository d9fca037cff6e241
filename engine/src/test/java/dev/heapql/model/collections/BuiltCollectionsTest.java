package dev.heapql.model.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Layouts that no JVM here has, and damaged ones. */
class BuiltCollectionsTest {
  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.art();

  @Test
  void arrayMapAndArraySetEndAtTheirSize() {
    DumpInstance map =
        dump.defineClass("android.util.ArrayMap", "mArray", "int mSize")
            .newInstance(dump.objectArray("a", "1", "b", null, "stale", "stale"), 2);
    DumpInstance set =
        dump.defineClass("androidx.collection.ArraySet", "array", "int _size")
            .newInstance(dump.objectArray("x", "y", null), 2);

    assertThat(read(map)).containsExactly("a=1", "b=null");
    assertThat(read(set)).containsExactly("x", "y");
  }

  @Test
  void sparseArraysSkipWhatWasDeleted() {
    DumpInstance deleted = dump.object();
    DumpInstance sparse =
        dump.defineClass(
                "android.util.SparseArray", "mKeys", "mValues", "int mSize", "boolean mGarbage")
            .setStatic("DELETED", deleted)
            .newInstance(
                new int[] {1, 5, 9, 0}, dump.objectArray("a", deleted, null, null), 3, true);
    DumpInstance ints =
        dump.defineClass("android.util.SparseIntArray", "mKeys", "mValues", "int mSize")
            .newInstance(new int[] {2, 0}, new int[] {-7, 0}, 1);

    assertThat(read(sparse)).containsExactly("1=a", "9=null");
    assertThat(read(ints)).containsExactly("2=-7");
  }

  @Test
  void safeIterableMapAndMessageQueueAreChains() {
    DumpClass entry =
        dump.defineClass(
            "androidx.arch.core.internal.SafeIterableMap$Entry", "mKey", "mValue", "mNext");
    DumpInstance observers =
        dump.defineClass("androidx.arch.core.internal.SafeIterableMap", "mStart", "int mSize")
            .subclass("androidx.arch.core.internal.FastSafeIterableMap")
            .newInstance(entry.newInstance("a", "1", entry.newInstance("b", "2")), 2);
    DumpClass message = dump.defineClass("android.os.Message", "next");
    DumpInstance queue =
        dump.defineClass("android.os.MessageQueue", "mMessages")
            .newInstance(message.newInstance(message.newInstance()));

    assertThat(read(observers)).containsExactly("a=1", "b=2");
    assertThat(read(queue)).containsExactly("Message", "Message");
  }

  @Test
  void harmonyKeepsTheNullKeyApartAndItsListsRoundAHeader() {
    DumpClass entry = dump.defineClass("java.util.HashMap$HashMapEntry", "key", "value", "next");
    DumpInstance map =
        dump.defineClass("java.util.HashMap", "table", "entryForNullKey", "int size")
            .newInstance(
                entry.newArray(null, entry.newInstance("a", "1")), entry.newInstance(null, "0"), 2);
    DumpClass link = dump.defineClass("java.util.LinkedList$Link", "data", "next");
    DumpInstance header = link.newInstance();
    header.set("next", link.newInstance("x", link.newInstance("y", header)));
    DumpInstance list =
        dump.defineClass("java.util.LinkedList", "voidLink", "int size").newInstance(header, 2);

    assertThat(read(map)).containsExactly("null=0", "a=1");
    assertThat(read(list)).containsExactly("x", "y");
  }

  @Test
  void aConcurrentMapThatIsGrowingHasEachEntryOnce() {
    String name = "java.util.concurrent.ConcurrentHashMap";
    DumpClass node = dump.defineClass(name + "$Node", "key", "val", "next");
    DumpArray grown =
        node.newArray(node.newInstance("a", "1"), null, node.newInstance("b", "2"), null);
    DumpInstance moved = node.subclass(name + "$ForwardingNode", "nextTable").newInstance(grown);
    DumpInstance map =
        dump.defineClass(name, "table", "long baseCount", "counterCells")
            .newInstance(node.newArray(moved, node.newInstance("c", "3")), 3L);

    assertThat(read(map)).containsExactly("a=1", "b=2", "c=3");
  }

  @Test
  void guavaAndKotlinKeepArrays() {
    DumpInstance map =
        dump.defineClass(
                "com.google.common.collect.RegularImmutableMap",
                "alternatingKeysAndValues",
                "int size")
            .newInstance(dump.objectArray("a", "1"), 1);
    DumpInstance deque =
        dump.defineClass("kotlin.collections.ArrayDeque", "elementData", "int head", "int size")
            .newInstance(dump.objectArray("second", null, "first"), 2, 2);

    assertThat(read(map)).containsExactly("a=1");
    assertThat(read(deque)).containsExactly("first", "second");
  }

  @Test
  void aShadedCopyOfALibraryIsReadAsTheOriginal() {
    DumpInstance list =
        dump.defineClass("org.acme.shaded.com.google.common.collect.RegularImmutableList", "array")
            .newInstance(dump.objectArray("a", "b"));
    DumpClass lookalike =
        dump.defineClass("telecom.google.common.collect.RegularImmutableList", "array");

    assertThat(read(list)).containsExactly("a", "b");
    Snapshot snapshot = open();
    assertThat(Containers.of(snapshot).kindOf(snapshot.classes().named(lookalike.name()).get(0)))
        .isEqualTo(Containers.Kind.NONE);
  }

  @Test
  void aTreeWithACycleEndsItsIterationEarly() {
    DumpClass node =
        dump.defineClass("java.util.TreeMap$Entry", "key", "value", "left", "right", "parent");
    DumpInstance root = node.newInstance("root");
    root.set("left", root).set("right", root).set("parent", root);
    DumpInstance tree =
        dump.defineClass("java.util.TreeMap", "root", "int size").newInstance(root, 1);

    assertThat(read(tree)).containsExactly("root=null");
  }

  @Test
  void aSizeThatTheStorageContradictsIsNotBelieved() {
    DumpClass list = dump.classNamed("java.util.ArrayList");

    assertUnreadable(
        list.newInstance(dump.objectArray("a"), 1000),
        list.newInstance(dump.objectArray("a"), -3),
        list.newInstance("no array", 3),
        dump.defineClass("java.util.Arrays$ArrayList", "a").newInstance(),
        dump.defineClass("java.util.TreeMap", "root", "int size").newInstance(null, 4),
        dump.defineClass("java.util.WeakHashMap", "table", "int size").newInstance(null, 4));
  }

  @Test
  void aCollectionOrNodeThatLacksAFieldIsUnreadable() {
    DumpClass hashtable = dump.defineClass("java.util.Hashtable", "table", "int count");
    DumpClass linkedList = dump.defineClass("java.util.LinkedList", "first", "int size");
    DumpClass node =
        dump.defineClass("java.util.concurrent.ConcurrentLinkedQueue$Node", "item", "renamed");

    assertUnreadable(
        hashtable.subclass("java.util.Properties", "renamed").newInstance(),
        linkedList
            .subclass("java.util.LinkedList$ReverseOrderLinkedListView", "renamed")
            .newInstance(),
        dump.defineClass("java.util.concurrent.ConcurrentLinkedQueue", "head")
            .newInstance(node.newInstance(null, node.newInstance("a"))));
  }

  @Test
  void anEnumSetWhoseBitsWereBlankedKeepsItsSizeAlone() {
    DumpInstance set =
        dump.defineClass("java.util.JumboEnumSet", "universe", "elements", "int size")
            .newInstance(dump.objectArray("a", "b"), new long[2], 2);
    Snapshot snapshot = open();
    int id = snapshot.objects().idOf(set.address());

    assertThat(Containers.of(snapshot).size(id)).isEqualTo(2);
    assertThat(Containers.of(snapshot).isReadable(id)).isFalse();
  }

  @Test
  void aViewOfItselfIsUnreadable() {
    DumpInstance wrapper =
        dump.defineClass("java.util.Collections$UnmodifiableMap", "m").newInstance();
    DumpInstance view = dump.defineClass("java.util.HashSet", "map").newInstance();
    wrapper.set("m", wrapper);
    view.set("map", view);

    assertUnreadable(wrapper, view);
  }

  @Test
  void aChainThatRunsIntoItselfGivesEachNodeOnce() {
    for (int length = 1; length < 20; length++) {
      for (int loopStart = HeapObjects.NONE; loopStart < length; loopStart++) {
        int[] successors = IntStream.rangeClosed(1, length).toArray();
        successors[length - 1] = loopStart;
        Chain chain = new Chain(0, node -> node == HeapObjects.NONE ? node : successors[node]);

        assertThat(IntStream.generate(chain).limit(100).takeWhile(node -> node >= 0))
            .isEqualTo(IntStream.range(0, length).boxed().toList());
      }
    }
  }

  private void assertUnreadable(DumpInstance... collections) {
    Snapshot snapshot = open();
    for (DumpInstance collection : collections) {
      int id = snapshot.objects().idOf(collection.address());
      assertThat(Containers.of(snapshot).size(id)).as("%s", collection).isEqualTo(-1);
      assertThat(Containers.of(snapshot).isReadable(id)).isFalse();
    }
  }

  /** The entries as text, once their number has been checked against the size. */
  private List<String> read(DumpObject collection) {
    Snapshot snapshot = open();
    Containers containers = Containers.of(snapshot);
    int id = snapshot.objects().idOf(collection.address());
    boolean map = containers.kindOf(snapshot.objects().classOf(id)) == Containers.Kind.MAP;
    List<String> entries = new ArrayList<>();
    for (Containers.Entry entry : containers.entries(id)) {
      entries.add((map ? text(snapshot, entry.key()) + "=" : "") + text(snapshot, entry.value()));
    }
    assertThat(containers.size(id)).isEqualTo(entries.size());
    return entries;
  }

  private static String text(Snapshot snapshot, Object value) {
    if (!(value instanceof Ref ref)) {
      return String.valueOf(value);
    }
    return Objects.requireNonNullElse(
        snapshot.texts().text(ref.id()), snapshot.objects().classOf(ref.id()).simpleName());
  }

  private Snapshot open() {
    return Snapshot.openUncached(dump.writeTo(folder.resolve(UUID.randomUUID() + ".hprof")));
  }
}
