package dev.heapql.android.bitmaps;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** The content of an image file, and what its name should end in. */
public final class ImageFile {
  private final String extension;
  private final byte[] content;

  ImageFile(String extension, byte[] content) {
    this.extension = extension;
    this.content = content;
  }

  static ImageFile png(BufferedImage image) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // Left to itself, ImageIO would pass the picture through a temporary file.
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new ImageFile("png", bytes.toByteArray());
  }

  public String extension() {
    return extension;
  }

  public byte[] content() {
    return content;
  }
}
