package app;

import dev.heapql.BitmapImage;
import dev.heapql.Heap;
import dev.heapql.Row;
import dev.heapql.watch.LeakWatcher;
import java.nio.file.Path;

/** Uses each part of the library that needs another module, or Shark. */
public final class Main {
  private static final Object FORGOTTEN = new StringBuilder();

  public static void main(String[] arguments) {
    System.out.println("in " + Heap.class.getModule());
    try (Heap heap = Heap.open(Path.of(arguments[0]))) {
      for (Row leak : heap.query("leaks()")) {
        System.out.println(leak.getPath("steps"));
      }
      for (Row bitmap : heap.query("bitmaps()")) {
        BitmapImage.of(bitmap.getObject("object"))
            .ifPresent(image -> System.out.println(image.fileName()));
      }
    }
    LeakWatcher watcher = new LeakWatcher();
    watcher.watch(FORGOTTEN, "the builder");
    try {
      watcher.assertAllCollected();
    } catch (AssertionError leak) {
      System.out.println(leak.getMessage());
    }
  }
}
