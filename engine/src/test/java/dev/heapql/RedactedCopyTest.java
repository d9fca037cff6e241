package dev.heapql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpFile;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.Framing;
import dev.heapql.testing.RootTag;
import dev.heapql.testing.StringLayout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a redacted copy keeps and lacks, on small dumps that are odd or damaged. */
class RedactedCopyTest {
  private static final String SECRET = "zqxcanary";
  private static final long NUMBER = 0x5EC2_E75E_C2E7_5EC2L;

  @TempDir Path folder;
  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final List<Heap> opened = new ArrayList<>();
  private RedactedCopy written;

  @AfterEach
  void close() {
    opened.forEach(Heap::close);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "empty(Order where total > 100)",
        "empty(Order where total = 0)",
        "(select sum(total) from Order) = 0",
        "empty(Order where note = 'zqxcanary')",
        "empty(Order where note like '[a-z]+')",
        "empty(Order where boxed > 0)",
        "empty(Order where digits[0] = 7)",
        "empty(Order where prices['zqxcanary'] != null)",
        "empty(select e from Order o, elements(o.digits) e where e > 0)",
        "empty(Order o where json(o) like '.*250.*')",
        "Order.limit = 0",
        "empty(duplicates())",
        "empty(threads() where name like '.*alice.*')",
        "empty(stacks() where names like '.*alice.*')",
        "empty(instances(java.lang.Thread) t where t.@text like '.*alice.*')",
        "empty(paths to instances(Price) where steps like '.*zqxcanary.*')"
      })
  void aClaimAboutWhatWasRemovedIsInDoubt(String claim) {
    DumpClass order =
        dump.defineClass("shop.Order", "long total", "note", "boxed", "digits", "prices");
    order.setStatic("limit", 500L);
    DumpInstance prices =
        dump.hashMap(Map.of(SECRET, dump.defineClass("shop.Price").newInstance()));
    keep(order.newInstance(250L, SECRET, 1000, new int[] {7}, prices));
    dump.thread("worker alice@example.com");
    Heap copy = redact(dump.toFile());

    Result result = copy.query("select " + claim);

    assertThat(result.toList()).hasSize(1);
    assertThat(result.doubts())
        .anyMatch(doubt -> doubt.cause().startsWith("this redacted copy lacks"));
  }

  @Test
  void blankStringsAreNoDuplicatesAndHaveTheirLength() {
    keep(dump.objectArray(dump.string("first text"), dump.string("other text")));
    Heap copy = redact(dump.toFile());

    assertThat(copy.query("duplicates()")).isEmpty();
    assertThat(cells(copy, "select @length from strings() where @text = null"))
        .containsExactly(10L, 10L);
    assertThat(cells(copy, "select value from info() where name = 'contents'"))
        .containsExactly("redacted");
  }

  @Test
  void aVerdictKeepsTheFieldsThatItReadsAndAValueKeepsNone() throws IOException {
    DumpClass counter = dump.defineClass("java.util.concurrent.atomic.AtomicLong", "long value");
    DumpClass screen =
        dump.defineClass("shop.Screen", "int state", "long card", "users", "balance", "boxed");
    keep(
        screen.newInstance(
            3, NUMBER, counter.newInstance(5L), counter.newInstance(NUMBER), NUMBER));
    keep(dump.defineClass("shop.Patient", "long state").newInstance(NUMBER));
    HeapOptions options =
        rules(
            """
            define is_closed(it) = it.users + 0 = 5;
            define closed on Screen = state = 3 or try(boxed.value) = 1;
            define destroyed on Screen = closed and is_closed(this);
            define cents on Screen = card;
            define value on Screen = cents + balance;
            define text on Patient = concat(state);
            """);

    Heap copy = redact(dump.toFile(), options);

    assertThat(written.applicationFields())
        .containsExactly("shop.Screen.state", "shop.Screen.users");
    assertThat(cells(copy, "select destroyed from Screen")).containsExactly(true);
    assertHasNoSecret(copy);
  }

  @Test
  void aLayoutKeepsItsSizeButNotItsElements() throws IOException {
    DumpClass pair = dump.defineClass("shop.Few", "int used", "long first", "long second");
    keep(pair.newInstance(1, NUMBER, NUMBER));
    HeapOptions options =
        rules("define layout on shop.Few = list(slice(items(first, second), 0, used));");

    Heap copy = redact(dump.toFile(), options);

    assertThat(cells(copy, "select @size from Few")).containsExactly(1L);
    Result elements = copy.query("select e from Few f, elements(f) e");
    assertThat(elements.toList()).hasSize(1).allMatch(row -> row.get(0) == null);
    assertThat(elements.doubts()).isNotEmpty();
    assertHasNoSecret(copy);
  }

  @Test
  void aPathFoldsThroughATableWhoseSlotsCannotBeTold() throws IOException {
    DumpInstance price = dump.defineClass("shop.Price").newInstance();
    DumpInstance table =
        dump.defineClass("shop.ById", "int size", "keys", "values")
            .newInstance(1, new long[] {0, NUMBER}, dump.objectArray(null, price));
    dump.defineClass("shop.Prices").setStatic("ALL", table);
    HeapOptions options =
        rules("define layout on shop.ById = map(sized(size, hash_table(keys, values, keys)));");

    Heap copy = redact(dump.toFile(), options);

    assertThat(cells(copy, "select concat(steps) from paths to instances(Price)"))
        .singleElement()
        .asString()
        .endsWith("static Prices.ALL[…]");
    assertThat(cells(copy, "select @size from ById")).containsExactly(1L);
    assertHasNoSecret(copy);
  }

  @Test
  void aLayoutThatCameLaterDoesNotTakeZeroForASize() throws IOException {
    keep(dump.defineClass("shop.Bag", "int used", "slots").newInstance(1, dump.objectArray("a")));
    Path file = redact(dump.toFile()).file().orElseThrow();

    Heap copy = open(file, rules("define layout on shop.Bag = list(array(slots, used));"));

    Result size = copy.query("select @size from Bag");
    assertThat(size.toList()).hasSize(1).allMatch(row -> row.get(0) == null);
    assertThat(size.doubts()).anyMatch(doubt -> doubt.cause().contains("redacted"));
  }

  @Test
  void aMappingKeepsTheSizesOfRenamedCollections() throws IOException {
    DumpInstance set =
        dump.defineClass("a.b", "int c", "d").newInstance(1, dump.objectArray("x", null));
    keep(set);
    Path mapping =
        Files.writeString(
            folder.resolve("mapping.txt"),
            """
            androidx.collection.ArraySet -> a.b:
                int mSize -> c
                java.lang.Object[] mArray -> d
            """);
    HeapOptions mapped = options().withMapping(mapping);
    Path withoutMapping = redact(dump.toFile()).file().orElseThrow();

    assertThat(cells(redact(dump.toFile(), mapped), "select @size from ArraySet"))
        .containsExactly(1L);
    Result unknown = open(withoutMapping, mapped).query("select @size from ArraySet");
    assertThat(unknown.toList()).hasSize(1).allMatch(row -> row.get(0) == null);
    assertThat(unknown.doubts()).isNotEmpty();
  }

  @Test
  void aNameThatSharesItsArrayWithASecretDoesNotBringItAlong() throws IOException {
    DumpBuilder old = DumpBuilder.hotSpot().withStrings(StringLayout.CHARS_WITH_OFFSET);
    DumpArray shared = old.primitiveArray(("GOLD" + SECRET).toCharArray());
    DumpInstance name = old.string("GOLD").set("value", shared).set("offset", 0);
    old.defineEnum("shop.Tier", "GOLD").get("GOLD").set("name", name);
    old.thread("main");

    Heap copy = redact(old.toFile());

    assertThat(cells(copy, "select @text from Tier")).containsExactly("GOLD");
    assertThat(cells(copy, "select name from threads()")).containsExactly("main");
    assertHasNoSecret(copy);
  }

  @Test
  void recordsThatNameNothingAreLeftOut() throws IOException {
    keep(dump.object());
    byte[] secret = SECRET.getBytes(ISO_8859_1);
    int symbol = 0x01;
    int cpuSamples = 0x0D;
    dump.rawRecord(symbol, body -> body.id(0x7777_0000).bytes(secret));
    dump.rawRecord(cpuSamples, body -> body.bytes(secret));

    Heap copy = redact(dump.toFile());

    assertThat(damageOf(copy)).isNull();
    assertHasNoSecret(copy);
  }

  @Test
  void whatFollowsAnUnknownRecordIsLeftOut() throws IOException {
    keep(dump.object());
    byte[] whole = dump.toFile().bytes();
    byte[] junk = ("\167" + SECRET.repeat(4)).getBytes(ISO_8859_1);
    byte[] both = ByteBuffer.allocate(whole.length + junk.length).put(whole).put(junk).array();

    assertStaysDamaged(Files.write(folder.resolve("junk.hprof"), both));
  }

  @Test
  void aTruncatedDumpStaysDamaged() throws IOException {
    keep(dump.object());
    DumpArray last = dump.primitiveArray(SECRET.repeat(9).getBytes(ISO_8859_1));
    DumpFile file = dump.toFile();

    assertStaysDamaged(file.cutAt(file.offsetOf(last) + 50).writeTo(folder.resolve("cut.hprof")));
  }

  @Test
  void anArrayThatTakesInItsNeighbourDoesNotBringItAlong() throws IOException {
    DumpArray array = keep(dump.objectArray(dump.object()));
    dump.primitiveArray(SECRET.repeat(30).getBytes(ISO_8859_1));
    DumpFile file = dump.toFile();
    int lowByteOfLength = file.offsetOf(array) + 1 + Long.BYTES + 2 * Integer.BYTES - 1;

    assertStaysDamaged(file.patched(lowByteOfLength, 20).writeTo(folder.resolve("long.hprof")));
  }

  @Test
  void anInstanceWithoutAClassIsBlanked() throws IOException {
    keep(dump.object());
    int instance = 0x21;
    dump.rawSubRecord(
        Framing.Section.OBJECTS,
        out -> out.u1(instance).id(0x7000_0000).u4(0).id(0x7100_0000).u4(Long.BYTES).u8(NUMBER));

    assertStaysDamaged(dump.writeTo(folder.resolve("classless.hprof")));
  }

  /** To search further, run it with {@code -Ddamages=N}. */
  @Test
  void anyDamageLeavesACopyWithTheSameObjects() throws IOException {
    keep(dump.hashMap(Map.of(SECRET, dump.arrayList(SECRET, 1))));
    dump.defineEnum("shop.Tier", "GOLD");
    dump.thread("worker " + SECRET);
    DumpFile file = dump.toFile();
    // Damage in the first record would leave no object, and such a dump is refused.
    int start = file.segmentOffsets().get(0) + 200;
    int length = file.bytes().length;
    Random random = new Random(1);
    String totals = "select value from info() where name in ('objects', 'heap_bytes', 'damage')";

    for (int i = 0; i < Integer.getInteger("damages", 40); i++) {
      DumpFile damaged = file.patched(random.nextInt(start, length), random.nextInt(256));
      try (Heap original = open(damaged.writeTo(newFile()), options().withTemporaryIndex(true));
          Heap copy = redact(original, options().withTemporaryIndex(true))) {
        assertThat(cells(copy, totals)).isEqualTo(cells(original, totals));
        assertHasNoSecret(copy);
      }
    }
  }

  @Test
  void aStrippedDumpStaysStripped() throws IOException {
    DumpArray pixels = dump.emptyArray("int", 1000).stripped();
    keep(dump.defineClass("shop.Order", "long total", "picture").newInstance(NUMBER, pixels));

    assertStaysDamaged(dump.writeTo(folder.resolve("stripped.hprof")));
  }

  @Test
  void onlyOneSnapshotIsCopied() {
    DumpClass order = dump.defineClass("shop.Order");
    keep(order.newInstance());
    dump.snapshot();
    keep(order.newInstance());

    Heap copy = redact(dump.toFile());

    assertThat(written.notes())
        .extracting(Result.Note::code)
        .containsExactly(NoteCode.SEVERAL_SNAPSHOTS);
    assertThat(cells(copy, "select count(*) from Order")).containsExactly(2L);
    assertThat(cells(copy, "select value from info() where name = 'snapshots'"))
        .containsExactly(1L);
  }

  @Test
  void recordsOfManyMegabytesKeepTheirReferencesAndTheirHeap() throws IOException {
    DumpBuilder art = DumpBuilder.art().inHeap("zygote");
    DumpInstance element = art.object();
    Object[] elements = new Object[900_000];
    Arrays.fill(elements, element);
    art.root(RootTag.JNI_GLOBAL, art.objectArray(elements));
    art.root(RootTag.JNI_GLOBAL, art.primitiveArray(SECRET.repeat(400_000).getBytes(ISO_8859_1)));
    art.root(RootTag.JNI_GLOBAL, art.object());
    Heap original = open(art.writeTo(folder.resolve("large.hprof")), options());

    Heap copy = redact(original, options());

    for (String query :
        List.of(
            "select concat(@address, @heap, @retained) from objects()",
            "select count(*) from references()")) {
      assertThat(cells(copy, query)).isEqualTo(cells(original, query));
    }
    assertThat(damageOf(copy)).isNull();
    assertHasNoSecret(copy);
  }

  @Test
  void archivesAreReadAndWritten() throws IOException {
    keep(dump.string(SECRET));
    byte[] plain = Files.readAllBytes(redact(dump.toFile()).file().orElseThrow());
    int number = 0;

    for (DumpFile packed : List.of(dump.toFile().gzipped(3), dump.toFile().zipped("heap.hprof"))) {
      Path file = folder.resolve(++number + ".hprof.gz");
      Heap heap = open(packed.writeTo(folder.resolve("packed" + number)), options());
      RedactedCopy.write(heap, file, new Cancellation());

      try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
        assertThat(in.readAllBytes()).isEqualTo(plain);
      }
    }
  }

  @Test
  void cancellingWhileItWritesLeavesNoFile() throws IOException {
    keep(dump.emptyArray("byte", 8 << 20));
    Path out = Files.createDirectory(folder.resolve("out"));
    Cancellation cancellation = new Cancellation();
    ProgressListener onceWriting =
        (stage, fraction) -> {
          if (stage.equals("redacting") && fraction > 0.5) {
            cancellation.cancel();
          }
        };
    Heap heap = open(dump.writeTo(folder.resolve("in.hprof")), options().withProgress(onceWriting));

    HeapQlException failure =
        catchThrowableOfType(
            HeapQlException.class,
            () -> RedactedCopy.write(heap, out.resolve("copy.hprof"), cancellation));

    assertThat(failure.code()).isEqualTo(ErrorCode.CANCELLED);
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void aMarkThatCannotBeReadIsRefused() throws IOException {
    keep(dump.object());
    String bytes = Files.readString(redact(dump.toFile()).file().orElseThrow(), ISO_8859_1);

    assertThat(failureOf(bytes.replace("format 1", "format 2"))).isEqualTo(ErrorCode.NEWER_FORMAT);
    assertThat(failureOf(bytes.replace("conclusion", "concussion")))
        .isEqualTo(ErrorCode.DAMAGED_DUMP);
  }

  private ErrorCode failureOf(String bytes) throws IOException {
    Heap heap = open(Files.writeString(newFile(), bytes, ISO_8859_1), options());
    return catchThrowableOfType(HeapQlException.class, () -> heap.query("objects()").toList())
        .code();
  }

  private void assertStaysDamaged(Path file) throws IOException {
    Heap original = open(file, options());

    Heap copy = redact(original, options());

    assertThat(damageOf(copy)).isNotNull().isEqualTo(damageOf(original));
    assertThat(written.notes())
        .extracting(Result.Note::code)
        .containsExactly(NoteCode.PARTIAL_DUMP);
    String totals = "select value from info() where name like 'objects|heap_bytes|dangling.*'";
    assertThat(cells(copy, totals)).isEqualTo(cells(original, totals));
    assertHasNoSecret(copy);
  }

  private static void assertHasNoSecret(Heap copy) throws IOException {
    String bytes = Files.readString(copy.file().orElseThrow(), ISO_8859_1);
    byte[] number = ByteBuffer.allocate(Long.BYTES).putLong(NUMBER).array();
    for (byte[] secret : List.of(SECRET.getBytes(ISO_8859_1), SECRET.getBytes(UTF_16BE), number)) {
      assertThat(bytes.indexOf(new String(secret, ISO_8859_1))).isNegative();
    }
  }

  private static Object damageOf(Heap heap) {
    return cells(heap, "select value from info() where name = 'damage'").get(0);
  }

  private static List<Object> cells(Heap heap, String query) {
    return heap.query(query).stream().map(row -> row.get(0)).toList();
  }

  private <T extends DumpObject> T keep(T object) {
    return dump.root(RootTag.JNI_GLOBAL, object);
  }

  private Heap redact(DumpFile file) {
    return redact(file, options());
  }

  private Heap redact(DumpFile file, HeapOptions options) {
    return redact(open(file.writeTo(newFile()), options), options);
  }

  private Heap redact(Heap original, HeapOptions options) {
    Path file = newFile();
    written = RedactedCopy.write(original, file, new Cancellation());
    return open(file, options);
  }

  /** Each is opened before the next is asked for. */
  private Path newFile() {
    return folder.resolve(opened.size() + ".hprof");
  }

  private Heap open(Path file, HeapOptions options) {
    opened.add(Heap.open(file, options));
    return opened.get(opened.size() - 1);
  }

  private HeapOptions rules(String text) throws IOException {
    return options().withRules(Files.writeString(folder.resolve("rules.heapql"), text));
  }

  private HeapOptions options() {
    return HeapOptions.defaults().withCacheDirectory(folder.resolve("cache"));
  }
}
