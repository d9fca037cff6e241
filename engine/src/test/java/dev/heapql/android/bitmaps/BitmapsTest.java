package dev.heapql.android.bitmaps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.BitmapImage;
import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BitmapsTest {
  private final DumpBuilder dump = DumpBuilder.art();
  private final DumpClass type =
      dump.defineClass(
          "android.graphics.Bitmap",
          "int mWidth",
          "int mHeight",
          "mBuffer",
          "long mNativePtr",
          "boolean mRecycled");

  @TempDir Path folder;

  @Test
  void eachConfigGivesItsColours() throws IOException {
    // Red, then green at half alpha, which is stored premultiplied; and blue, then nothing.
    DumpInstance rgba =
        bitmap(2, 2, bytes(255, 0, 0, 255, 0, 128, 0, 128, 0, 0, 255, 255, 0, 0, 0, 0));
    DumpInstance rgb565 = bitmap(3, 1, bytes(0x00, 0xF8, 0xE0, 0x07, 0x1F, 0x00));
    DumpInstance alpha = bitmap(1, 2, bytes(255, 7));
    DumpInstance reused = bitmap(1, 1, bytes(1, 2, 3, 255, 9, 9, 9, 9, 9));

    try (Heap heap = open()) {
      assertThat(colours(heap, rgba)).containsExactly(0xFFFF0000, 0x8000FF00, 0xFF0000FF, 0);
      assertThat(colours(heap, rgb565)).containsExactly(0xFFFF0000, 0xFF00FF00, 0xFF0000FF);
      assertThat(colours(heap, alpha)).containsExactly(0xFF000000, 0x07000000);
      assertThat(colours(heap, reused)).containsExactly(0xFF010203);
      assertThat(image(heap, rgb565).orElseThrow().fileName()).isEqualTo(rgb565.hex() + "-3x1.png");
    }
  }

  @Test
  void copiesHaveTheSameDimensionsAndPixels() {
    DumpClass gallery = dump.defineClass("com.example.Gallery");
    gallery.setStatic("first", type.newInstance(2, 1, bytes(1, 2, 3, 4, 5, 6, 7, 8)));
    gallery.setStatic("roomy", type.newInstance(2, 1, bytes(1, 2, 3, 4, 5, 6, 7, 8, 9)));
    gallery.setStatic("turned", type.newInstance(1, 2, bytes(1, 2, 3, 4, 5, 6, 7, 8)));
    gallery.setStatic("other", type.newInstance(2, 1, bytes(1, 2, 3, 4, 5, 6, 7, 0)));
    type.newInstance(2, 1, bytes(1, 2, 3, 4, 5, 6, 7, 0)); // Garbage is no copy.

    try (Heap heap = open()) {
      assertThat(rows(heap.query("select holder, bytes, copies from bitmaps()")))
          .containsExactly(
              "Gallery.roomy 9 2", "Gallery.first 8 2", "Gallery.turned 8 1", "Gallery.other 8 1");
    }
  }

  @Test
  void newerDumpsHaveImageFilesByNativePointer() throws IOException {
    BufferedImage red = new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB);
    red.setRGB(0, 0, 8, 8, IntStream.generate(() -> 0xFF0000).limit(64).toArray(), 0, 8);
    byte[] webp = "RIFF....WEBPVP8 ".getBytes(UTF_8);
    DumpClass data =
        dump.defineClass(
            "android.graphics.Bitmap$DumpData", "int count", "natives", "buffers", "sizes");
    DumpArray files =
        dump.objectArray(encode(red, "png"), encode(red, "jpg"), webp, encode(red, "png"), webp);
    type.setStatic(
        "dumpData",
        data.newInstance(
            4, new long[] {11, 12, 13, 14, 15}, files, new int[] {256, 255, 254, 253, 1}));
    List<DumpInstance> bitmaps =
        LongStream.rangeClosed(11, 15)
            .mapToObj(at -> bitmap(8, 8, null).set("mNativePtr", at))
            .toList();

    try (Heap heap = open()) {
      assertThat(colours(heap, bitmaps.get(0))).containsOnly(0xFFFF0000);
      assertThat(colours(heap, bitmaps.get(1))[0] >> 16 & 0xFF).isGreaterThan(250);
      assertThat(image(heap, bitmaps.get(2)).orElseThrow())
          .returns(webp, BitmapImage::bytes)
          .returns(bitmaps.get(2).hex() + "-8x8.webp", BitmapImage::fileName);
      Result result = heap.query("select bytes, copies from bitmaps()");
      assertThat(rows(result)).containsExactly("256 2", "255 1", "254 1", "253 2", "null null");
      assertThat(result.notes()).anyMatch(note -> note.contains("lacks the pixels of 1 of 5"));
    }
  }

  @Test
  void pixelsInNativeMemoryWeighWhatWasRegistered() {
    try (Heap heap = Heap.open(Path.of("../examples/sample.hprof"))) {
      assertThat(rows(heap.query("select width, height, bytes, digest from bitmaps() limit 1")))
          .containsExactly("1080 720 " + (1080 * 720 * 4 + 32) + " null");
    }
  }

  @Test
  @Tag("corpus")
  void realDumpsHaveTheirPictures() throws IOException {
    try (Heap heap = Heap.open(Corpus.file("android/leak_service_binder.hprof"))) {
      HeapObject icon = heap.query("bitmaps() limit 1").toList().get(0).getObject("object");
      BufferedImage image =
          ImageIO.read(new ByteArrayInputStream(BitmapImage.of(icon).orElseThrow().bytes()));
      // LeakCanary's icon is a yellow shield, with clear corners.
      assertThat(image.getRGB(0, 0) >>> 24).isZero();
      assertThat(image.getRGB(32, 32) & 0xFFF0C0C0).isEqualTo(0xFFF0C000);
    }
  }

  @Test
  void oddBitmapsHaveNoPicture() {
    List<DumpInstance> odd =
        List.of(
            bitmap(2, 2, null).set("mRecycled", true),
            bitmap(2, 2, dump.primitiveArray(new byte[16]).withoutData()),
            bitmap(2, 2, new byte[3]),
            bitmap(2, 2, "not an array"),
            bitmap(-1, -1, new byte[4]),
            bitmap(Integer.MAX_VALUE, Integer.MAX_VALUE, new byte[4]));
    DumpInstance string = dump.string("text");

    try (Heap heap = open()) {
      assertThat(odd).allSatisfy(bitmap -> assertThat(image(heap, bitmap)).isEmpty());
      assertThat(rows(heap.query("select digest from bitmaps()"))).hasSize(6).containsOnly("null");
      assertThat(rows(heap.query("select bytes from bitmaps() where recycled")))
          .containsExactly("0");
      assertThatThrownBy(() -> image(heap, string)).hasMessageEndingWith("is not a bitmap");
    }
  }

  @Test
  void writingNeverReplacesAFile() throws IOException {
    DumpInstance bitmap = bitmap(1, 1, bytes(1, 2, 3, 255));
    try (Heap heap = open()) {
      BitmapImage image = image(heap, bitmap).orElseThrow();
      Path file = image.writeInto(folder.resolve("new/folder"));
      assertThat(image.writeInto(folder.resolve("new/folder"))).hasBinaryContent(image.bytes());

      Files.writeString(file, "mine");
      assertThatThrownBy(() -> image.writeInto(file.getParent()))
          .isInstanceOf(HeapQlException.class)
          .hasMessageContaining("a file is in the way");
      assertThat(file).hasContent("mine");
    }
  }

  @Test
  void aDumpWithoutTheClassHasNone() {
    try (Heap heap = Heap.open(DumpBuilder.hotSpot().writeTo(folder.resolve("server.hprof")))) {
      assertThat(heap.query("bitmaps()")).isEmpty();
    }
  }

  private DumpInstance bitmap(int width, int height, Object buffer) {
    return dump.root(RootTag.JNI_GLOBAL, type.newInstance(width, height, buffer));
  }

  private Heap open() {
    return Heap.open(dump.writeTo(folder.resolve("bitmaps.hprof")));
  }

  private static Optional<BitmapImage> image(Heap heap, DumpInstance bitmap) {
    return BitmapImage.of(heap.object(bitmap.address()).orElseThrow());
  }

  private static int[] colours(Heap heap, DumpInstance bitmap) throws IOException {
    byte[] file = image(heap, bitmap).orElseThrow().bytes();
    assertThat(file).startsWith(0x89, 'P', 'N', 'G');
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(file));
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }

  private static byte[] encode(BufferedImage image, String format) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ImageIO.write(image, format, file);
    return file.toByteArray();
  }

  private static byte[] bytes(int... values) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Arrays.stream(values).forEach(bytes::write);
    return bytes.toByteArray();
  }

  private static List<String> rows(Result result) {
    return result.stream()
        .map(
            row ->
                IntStream.range(0, row.columns().size())
                    .mapToObj(i -> String.valueOf(row.get(i)))
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}
