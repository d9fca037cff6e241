package dev.heapql;

import dev.heapql.android.bitmaps.Bitmaps;
import dev.heapql.android.bitmaps.ImageFile;
import dev.heapql.model.Snapshot;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;

/**
 * What an {@code android.graphics.Bitmap} shows, as an image file.
 *
 * <pre>{@code
 * for (Row row : heap.query("bitmaps() where bytes > 1MB")) {
 *   BitmapImage.of(row.getObject("object")).ifPresent(image -> image.writeInto(folder));
 * }
 * }</pre>
 *
 * <p>The file is a PNG, unless the device compressed the picture in a format that the JDK cannot
 * decode, such as WebP. It is then that file as it is.
 */
public final class BitmapImage {
  private final String fileName;
  private final byte[] content;

  private BitmapImage(String stem, ImageFile file) {
    this.fileName = stem + "." + file.extension();
    this.content = file.content();
  }

  /**
   * The picture of a bitmap, or nothing if the dump lacks its pixels.
   *
   * @throws HeapQlException of kind {@code WRONG_QUERY} if the object is not a bitmap
   */
  public static Optional<BitmapImage> of(HeapObject bitmap) {
    return ((DumpedObject) bitmap).read(BitmapImage::read);
  }

  private static Optional<BitmapImage> read(Snapshot snapshot, int id) {
    Bitmaps bitmaps = Bitmaps.of(snapshot);
    if (!bitmaps.isBitmap(id)) {
      throw Failures.wrongCall(snapshot.objects().describe(id) + " is not a bitmap", "");
    }
    String address = "0x" + Long.toHexString(snapshot.objects().address(id));
    String stem = address + "-" + bitmaps.width(id) + "x" + bitmaps.height(id);
    return bitmaps.pixels(id).map(pixels -> new BitmapImage(stem, pixels.toFile()));
  }

  /** The bitmap's address and dimensions, and the format: {@code 0x12c4a8f0-64x48.png}. */
  public String fileName() {
    return fileName;
  }

  /** The content of the file. */
  public byte[] bytes() {
    return content.clone();
  }

  /**
   * Writes the file under its {@link #fileName} in a folder, which is made if need be. No file is
   * ever replaced: one that is there already must have the same content.
   *
   * @return the file
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if it cannot be written
   */
  public Path writeInto(Path folder) {
    Path file = folder.resolve(fileName);
    return Failures.translated(
        () -> {
          try {
            if (!Files.isDirectory(folder)) {
              Files.createDirectories(folder);
            }
            return isAlreadyIn(file) ? file : create(file);
          } catch (IOException e) {
            throw new InputError("cannot write " + file, e);
          }
        });
  }

  private boolean isAlreadyIn(Path file) throws IOException {
    return Files.isRegularFile(file)
        && Files.size(file) == content.length
        && Arrays.equals(Files.readAllBytes(file), content);
  }

  private Path create(Path file) throws IOException {
    OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
    try (out) {
      out.write(content);
      return file;
    } catch (IOException e) {
      // Half a picture would be in the way of the next attempt.
      Files.deleteIfExists(file);
      throw e;
    }
  }
}
