package dev.heapql.android.bitmaps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heapql.model.objects.HeapObjects;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** An image file that {@code am dumpheap -b} made of a bitmap, just before the dump. */
record CompressedPixels(HeapObjects objects, int array) implements Pixels {
  private static final int SIGNATURE_BYTES = 12;

  @Override
  public int length() {
    return objects.length(array);
  }

  @Override
  public ImageFile toFile() {
    byte[] content = objects.elementBytes(array, 0, length());
    String start = new String(content, 0, Math.min(content.length, SIGNATURE_BYTES), ISO_8859_1);
    if (start.startsWith("\u0089PNG")) {
      return new ImageFile("png", content);
    }
    if (start.startsWith("\u00FF\u00D8")) {
      return decode(content).map(ImageFile::png).orElseGet(() -> new ImageFile("jpg", content));
    }
    return new ImageFile(start.endsWith("WEBP") ? "webp" : "bin", content);
  }

  private static Optional<BufferedImage> decode(byte[] content) {
    try {
      return Optional.ofNullable(
          ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(content))));
    } catch (IOException | IllegalArgumentException undecodable) {
      return Optional.empty();
    }
  }
}
