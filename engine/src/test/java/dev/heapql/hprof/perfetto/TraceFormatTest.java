package dev.heapql.hprof.perfetto;

import static dev.heapql.hprof.perfetto.ArtGraphEncoder.root;
import static dev.heapql.hprof.perfetto.ShopGraph.SECOND;
import static dev.heapql.hprof.perfetto.TraceFiles.interned;
import static dev.heapql.hprof.perfetto.TraceFiles.object;
import static dev.heapql.hprof.perfetto.TraceFiles.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.heapql.HeapOptions;
import dev.heapql.hprof.RootKind;
import dev.heapql.hprof.perfetto.TraceFiles.Answer;
import dev.heapql.model.Snapshot;
import dev.heapql.model.Snapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How graphs are packed into a trace, and what is left of them when it is damaged. */
class TraceFormatTest {
  @TempDir Path folder;

  private final List<ProtoMessage> shop = ShopGraph.packets(1, 4711, 5 * SECOND);

  @Test
  void compressionChangesNothing() throws IOException {
    byte[] plain = TraceFiles.of(shop);
    List<byte[]> packings =
        List.of(
            pack(plain, GZIPOutputStream::new),
            pack(plain, TraceFormatTest::zip),
            Zstd.compress(plain),
            TraceFiles.of(
                List.of(new ProtoMessage().bytes(50, pack(plain, DeflaterOutputStream::new)))),
            TraceFiles.of(List.of(new ProtoMessage().bytes(133, Zstd.compress(plain)))));
    List<String> expected = Snapshots.contents(open(plain));

    for (byte[] packed : packings) {
      assertThat(Snapshots.contents(open(packed))).isEqualTo(expected);
      assertThat(open(packed).damage()).isEmpty();
    }
  }

  @Test
  void interleavedProcessesAreNamedAndChosenByNumber() {
    ProtoMessage process = new ProtoMessage().number(1, 4711).text(3, "com.shop");
    shop.add(2, TraceFiles.packets(2, 99, 9 * SECOND, List.of(oneObject(1))).get(0));
    shop.add(new ProtoMessage().message(2, new ProtoMessage().message(1, process)));
    shop.add(clocks(SECOND, 1_700_000_000 * SECOND));
    Path file = write(shop);

    Answer last = TraceFiles.ask(file, "select count(*), now() from objects()");
    Answer first = TraceFiles.ask(file, snapshot(1), "select count(*), now() from objects()");

    assertThat(last.rows()).containsExactly("1 2023-11-14T22:13:28Z");
    assertThat(last.notes())
        .contains("1 is com.shop (pid 4711) at 2023-11-14T22:13:24Z; 2 is pid 99 at");
    assertThat(first.rows()).containsExactly("21 2023-11-14T22:13:24Z");
    assertThatThrownBy(() -> TraceFiles.ask(file, snapshot(3), "objects()"))
        .hasMessageContaining("has no snapshot 3: it holds 2");
  }

  @Test
  void oneSequenceMayHaveSeveralGraphs() {
    shop.remove(3);
    shop.addAll(ShopGraph.packets(1, 4711, 6 * SECOND));
    Path file = write(shop);

    assertThat(TraceFiles.ask(file, "Screen").doubts()).isEqualTo("[]");
    assertThat(TraceFiles.ask(file, snapshot(1), "objects()").doubts()).contains("never finished");
  }

  @Test
  void theTracesMappingAppliesToItsOwnAppUnlessAFileIsGiven() throws IOException {
    shop.add(mapping("com.other", "com.other.Wrong"));
    shop.add(mapping("com.shop", "com.shop.Cart"));
    Path file = write(shop);
    Path given =
        Files.writeString(
            folder.resolve("mapping.txt"),
            "com.shop.Basket -> a:\n  int count -> a\n  java.lang.Object owner -> b\n");
    String query = "select o.class.name, f.name from object(31) o, fields(o) f";

    assertThat(TraceFiles.ask(file, query).rows()).containsExactly("com.shop.Cart items");
    Answer mapped = TraceFiles.ask(file, HeapOptions.defaults().withMapping(given), query);
    assertThat(mapped.rows()).containsExactly("com.shop.Basket owner");
    assertThat(mapped.doubts()).doesNotContain("mapping");
  }

  @Test
  void objectsMayNameTheirOwnFieldsAndLeaveOutReferents() {
    ProtoMessage graph =
        oneObject(1)
            .message(2, object(2, 2, 1).packed(4, 1).number(3, 24))
            .message(7, root(RootKind.JNI_GLOBAL, 2))
            .message(9, type(2, "java.lang.ref.Reference", 24, 2))
            .message(4, interned(1, "java.lang.ref.Reference.queue"))
            .message(4, interned(2, "java.lang.ref.Reference.referent"));

    Answer answer =
        TraceFiles.ask(
            write(TraceFiles.packets(1, 1, 1, List.of(graph))),
            "select queue.address from Reference");

    assertThat(answer.rows()).containsExactly("1");
    assertThat(answer.doubts()).contains("no field 'referent'", "A heap graph has only");
  }

  @Test
  void idsMayBeWiderThan32Bits() {
    Path file = write(TraceFiles.packets(1, 1, 1, List.of(oneObject(1L << 40))));

    assertThat(TraceFiles.ask(file, "select address from objects()").rows())
        .containsExactly(String.valueOf(1L << 40));
  }

  @Test
  void afterALostPacketNoIdIsTakenFromTheWrongBase() {
    shop.remove(1);

    Snapshot snapshot = open(TraceFiles.of(shop));

    assertThat(snapshot.objects().count()).isEqualTo(8);
    assertThat(snapshot.damage())
        .contains(
            "packets of the heap graph were lost in 1 place",
            "1 object is left out for lack of an id");
  }

  @Test
  void aCutGraphKeepsItsWholePackets() throws IOException {
    byte[] whole = TraceFiles.of(shop);
    byte[] gzip = pack(whole, GZIPOutputStream::new);

    for (byte[] bytes : List.of(whole, gzip)) {
      Path file = TraceFiles.write(folder, Arrays.copyOf(bytes, bytes.length - 40));
      Answer answer = TraceFiles.ask(file, "select dominator.address from object(24)");

      assertThat(answer.rows()).containsExactly("22");
      assertThat(answer.doubts()).contains("partial dump", "truncated", "never finished");
    }
  }

  @Test
  void aWrongChecksumIsRefused() throws IOException {
    byte[] gzip = pack(TraceFiles.of(shop), GZIPOutputStream::new);
    gzip[gzip.length - 6] ^= 1;

    assertThatThrownBy(() -> open(gzip)).hasMessageContaining("is a damaged archive");
  }

  @Test
  void aTraceWithoutAGraphIsRefused() {
    assertThatThrownBy(() -> open(TraceFiles.of(List.of(clocks(1, 2)))))
        .hasMessageContaining("is a Perfetto trace with no Java heap graph");
  }

  private static ProtoMessage oneObject(long id) {
    return new ProtoMessage()
        .message(7, root(RootKind.JNI_GLOBAL, id))
        .message(2, object(id, 1))
        .message(9, type(1, "Lonely", 8));
  }

  private static ProtoMessage clocks(long boot, long wall) {
    ProtoMessage snapshot =
        new ProtoMessage()
            .message(1, new ProtoMessage().number(1, 6).number(2, boot))
            .message(1, new ProtoMessage().number(1, 1).number(2, wall));
    return new ProtoMessage().message(6, snapshot);
  }

  private static ProtoMessage mapping(String app, String original) {
    ProtoMessage member = new ProtoMessage().text(1, "b").text(2, "items");
    ProtoMessage type = new ProtoMessage().text(1, "a").text(2, original).message(3, member);
    return new ProtoMessage().message(64, new ProtoMessage().text(1, app).message(3, type));
  }

  private static HeapOptions snapshot(int number) {
    return HeapOptions.defaults().withSnapshot(number);
  }

  private interface Packer {
    OutputStream around(OutputStream out) throws IOException;
  }

  private static byte[] pack(byte[] content, Packer packer) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = packer.around(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  private static OutputStream zip(OutputStream out) throws IOException {
    ZipOutputStream zip = new ZipOutputStream(out);
    zip.putNextEntry(new ZipEntry("profile.perfetto-java-heap-dump"));
    return zip;
  }

  private Path write(List<ProtoMessage> packets) {
    return TraceFiles.write(folder, TraceFiles.of(packets));
  }

  private Snapshot open(byte[] trace) {
    return Snapshot.openUncached(TraceFiles.write(folder, trace));
  }
}
