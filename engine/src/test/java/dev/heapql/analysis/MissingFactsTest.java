package dev.heapql.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.Snapshot;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import dev.heapql.testing.RootTag;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * No source gives an empty result or a zero, without a doubt, for what the dump does not record.
 */
class MissingFactsTest {
  private static final Path SAMPLE = Corpus.projectRoot().resolve("examples/sample.hprof");

  @TempDir Path folder;

  /** Has something for each source to find. */
  @SuppressWarnings("UnusedVariable")
  static final class Program {
    static final ThreadLocal<String> PLAIN = new ThreadLocal<>();
    static final ThreadLocal<String> INHERITED = new InheritableThreadLocal<>();
    static final ByteBuffer BUFFER = ByteBuffer.allocateDirect(1000);
    static final URLClassLoader LOADER = new URLClassLoader(new URL[0]);

    private Program() {}

    public static void main(String[] arguments) throws IOException {
      PLAIN.set("plain");
      INHERITED.set("inherited");
      LOADER.close();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void aWholeDumpOfAJvmRaisesNoDoubt(int feature) {
    Path dump = LiveDump.of(Program.class).on(Jdks.require(feature)).file();
    for (String query :
        List.of(
            "threads()",
            "select f.method from threads() t, frames(t) f",
            "thread_locals()",
            "buffers()",
            "loaders()",
            "waste()",
            "suspects()",
            "finalizers()",
            "select sum(size) from (instances(Collection) union instances(Map))",
            "select state from instances(java.lang.ref.Reference)")) {
      assertThat(Answers.doubts(dump, query)).as(query).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "threadStatus | threads() where state = BLOCKED",
        "daemon | threads() where not daemon",
        "threadLocals | thread_locals()",
        "inheritableThreadLocals | thread_locals()",
        "table | thread_locals()",
        "capacity | buffers()",
        "cleaner | buffers()",
        "closed | loaders()",
        "ucp | loaders()",
        "elementData | waste()",
        "referent | suspects()",
        "discovered | finalizers()",
        "queue | instances(java.lang.ref.Reference) where state = ENQUEUED"
      })
  void aRenamedFieldIsADoubt(String field, String query) throws IOException {
    assertThat(Answers.doubts(renamed(LiveDump.of(Program.class).file(), field), query))
        .isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"thunk | sum(select native from objects())", "zombie | finalizers()"})
  void soItIsOnAndroid(String field, String query) throws IOException {
    assertThat(Answers.doubts(SAMPLE, query)).isEmpty();
    assertThat(Answers.doubts(renamed(SAMPLE, field), query))
        .singleElement()
        .asString()
        .contains("has no field '" + field + "'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "objects() where native > 0 | native memory",
        "objects() where allocated_at = 'x' | were allocated",
        "watched() | KeyedWeakReference"
      })
  void aJvmDoesNotRecordWhatAndroidDoes(String query, String cause) {
    assertThat(Answers.doubts(LiveDump.of(Program.class).file(), query))
        .singleElement()
        .asString()
        .contains(cause);
  }

  @Test
  void androidHasNoStacksOrStatesWhichMattersOnlyToThoseWhoAsk() {
    DumpBuilder dump = DumpBuilder.art();
    dump.thread("main").object().set("nativePeer", 1L);
    Path file = Answers.save(dump, folder);

    assertThat(Answers.doubts(file, "select f.method from threads() t, frames(t) f"))
        .containsExactly("the dump lacks the stacks of threads");
    assertThat(Answers.doubts(file, "threads() where state = BLOCKED"))
        .containsExactly("the dump lacks the states of threads");
    assertThat(Answers.doubts(file, "assert count(threads() where name = 'main') = 1")).isEmpty();
    assertThat(Answers.doubts(file, "select name from thread_locals() l, threads() t")).isEmpty();
  }

  @Test
  void theStrippedKeysOfASparseArrayMatterOnlyToThoseWhoReadThem() {
    DumpBuilder dump = DumpBuilder.art();
    dump.root(
        RootTag.JNI_GLOBAL,
        dump.defineClass("android.util.SparseArray", "mKeys", "mValues", "int mSize")
            .newInstance(
                dump.emptyArray("int", 100).stripped(), dump.objectArray(dump.object()), 1));
    Path file = Answers.save(dump, folder);

    assertThat(Answers.doubts(file, "select e.key from SparseArray s, entries(s) e"))
        .anyMatch(cause -> cause.contains("int[]"));
    assertThat(Answers.doubts(file, "select e from SparseArray s, elements(s) e"))
        .noneMatch(cause -> cause.contains("int[]"));
  }

  @Test
  void anObjectThatIsListedAsAThreadAndIsNoneIsLeftOut() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    dump.thread("main");
    dump.root(RootTag.THREAD_OBJECT, dump.object());
    Path file = Answers.save(dump, folder);

    assertThat(Answers.of(file, "select name from threads()")).containsExactly("main");
    assertThat(Answers.doubts(file, "thread_locals()"))
        .singleElement()
        .asString()
        .contains("no Thread");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aVirtualThreadWithoutItsStackIsADoubtAboutWhatIsAlive(boolean hasStack) {
    DumpBuilder dump = DumpBuilder.hotSpot();
    dump.thread("main");
    DumpInstance parked =
        dump.classNamed("java.lang.Thread")
            .subclass("java.lang.BaseVirtualThread")
            .subclass("java.lang.VirtualThread", "int state", "cont")
            .setStatic("PARKED", 4)
            .newInstance(
                4, dump.defineClass("jdk.internal.vm.StackChunk", "int size").newInstance());
    dump.root(RootTag.JNI_GLOBAL, parked);
    if (hasStack) {
      dump.start(parked);
    }

    assertThat(Answers.doubts(Answers.save(dump, folder), "suspects()"))
        .hasSize(hasStack ? 0 : 1)
        .allMatch(cause -> cause.contains("1 virtual thread"));
  }

  /** Changes the first letter of the symbol, whose record has its length before the symbol's id. */
  private Path renamed(Path dump, String field) throws IOException {
    byte[] bytes = Files.readAllBytes(dump);
    ByteBuffer numbers = ByteBuffer.wrap(bytes);
    int idSize = Snapshot.openUncached(dump).catalog().hprof().idSize();
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    for (int at = text.indexOf(field); at >= 0; at = text.indexOf(field, at + 1)) {
      if (numbers.getInt(at - idSize - Integer.BYTES) == idSize + field.length()) {
        bytes[at] = '_';
      }
    }
    return Files.write(folder.resolve("renamed.hprof"), bytes);
  }
}
