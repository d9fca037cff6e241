package dev.heapql.android.bitmaps;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;

/** The pixels in {@code Bitmap.mBuffer}, row by row, where Android 3.0 to 7.1 kept them. */
record RawPixels(
    HeapObjects objects, int array, int width, int height, Config config, boolean premultiplied)
    implements Pixels {
  private static final int FULL = 0xFF;

  /** How a pixel is stored, the widest first. */
  enum Config {
    RGBA_8888(4),
    RGB_565(2),
    ALPHA_8(1);

    final int bytes;

    Config(int bytes) {
      this.bytes = bytes;
    }

    /**
     * Only native memory names the config, so it is inferred from the bytes per pixel. A buffer
     * that was reused for a smaller picture has bytes to spare.
     */
    static Optional<Config> fitting(long pixels, int bufferBytes) {
      return Arrays.stream(values()).filter(each -> pixels <= bufferBytes / each.bytes).findFirst();
    }
  }

  @Override
  public int length() {
    return width * height * config.bytes;
  }

  @Override
  public ImageFile toFile() {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    int rowBytes = width * config.bytes;
    int[] colours = new int[width];
    for (int y = 0; y < height; y++) {
      Job.checkpoint();
      ByteBuffer row = ByteBuffer.wrap(objects.elementBytes(array, y * rowBytes, rowBytes));
      row.order(ByteOrder.LITTLE_ENDIAN);
      for (int x = 0; x < width; x++) {
        colours[x] = nextArgb(row);
      }
      image.getRaster().setDataElements(0, y, width, 1, colours);
    }
    return ImageFile.png(image);
  }

  private int nextArgb(ByteBuffer row) {
    return switch (config) {
      case RGBA_8888 -> fromRgba(next(row), next(row), next(row), next(row));
      case RGB_565 -> from565(Short.toUnsignedInt(row.getShort()));
      case ALPHA_8 -> argb(next(row), 0, 0, 0);
    };
  }

  private int fromRgba(int red, int green, int blue, int alpha) {
    if (!premultiplied || alpha == 0 || alpha == FULL) {
      return argb(alpha, red, green, blue);
    }
    return argb(alpha, scale(red, alpha), scale(green, alpha), scale(blue, alpha));
  }

  private static int from565(int bits) {
    return argb(FULL, scale(bits >> 11, 31), scale((bits >> 5) & 63, 63), scale(bits & 31, 31));
  }

  /** Stretches a value from the range up to {@code most} to that of a byte. */
  private static int scale(int value, int most) {
    return Math.min(FULL, (value * FULL + most / 2) / most);
  }

  private static int argb(int alpha, int red, int green, int blue) {
    return (alpha << 24) | (red << 16) | (green << 8) | blue;
  }

  private static int next(ByteBuffer row) {
    return Byte.toUnsignedInt(row.get());
  }
}
