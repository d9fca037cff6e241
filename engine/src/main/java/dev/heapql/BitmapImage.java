package dev.heapql;

import dev.heapql.android.bitmaps.Bitmaps;
import dev.heapql.android.bitmaps.ImageFile;
import dev.heapql.model.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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
  private final Path dump;

  private BitmapImage(String stem, ImageFile file, Path dump) {
    this.dump = dump;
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
      throw Failures.wrongCall(
          ErrorCode.INVALID_CALL, snapshot.objects().describe(id) + " is not a bitmap", "");
    }
    String address = "0x" + Long.toHexString(snapshot.objects().address(id));
    String stem = address + "-" + bitmaps.width(id) + "x" + bitmaps.height(id);
    return bitmaps
        .pixels(id)
        .map(pixels -> new BitmapImage(stem, pixels.toFile(), snapshot.file().path()));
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
   * ever replaced: one that is there already must have the same content. It is an {@link
   * OutputFile}, and so no more readable than the dump.
   *
   * @return the file
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if it cannot be written
   */
  public Path writeInto(Path folder) {
    Path file = folder.resolve(fileName);
    if (!isAlreadyIn(file)) {
      OutputFile.at(file).madeFrom(List.of(dump)).write(stream -> stream.write(content));
    }
    return file;
  }

  private boolean isAlreadyIn(Path file) {
    try {
      return Files.isRegularFile(file)
          && Files.size(file) == content.length
          && Arrays.equals(Files.readAllBytes(file), content);
    } catch (IOException unreadable) {
      return false;
    }
  }
}
