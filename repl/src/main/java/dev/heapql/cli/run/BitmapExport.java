package dev.heapql.cli.run;

import dev.heapql.BitmapImage;
import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.Units;
import java.nio.file.Path;
import java.util.Optional;

/** Writes the pictures of a dump's bitmaps into a folder. */
public final class BitmapExport {
  private BitmapExport() {}

  /** Must be called within a task of the watchdog. */
  public static void writeAll(Runner runner, Heap heap, Path folder) {
    Result bitmaps = runner.bind(heap.prepare("select object, digest from bitmaps()")).run();
    long written = 0;
    for (Row row : bitmaps) {
      Optional<BitmapImage> image = row.object().flatMap(BitmapImage::of);
      if (image.isPresent()) {
        image.get().writeInto(folder);
        written++;
      }
    }
    Remark.of(bitmaps).forEach(runner.io()::remark);
    String outcome =
        written == 0
            ? "The dump has no pictures to write"
            : "Wrote " + Units.count(written, "picture") + " to " + folder;
    runner.io().tell(Style.FAINT, "", outcome);
  }
}
