package dev.heapql.model.sizes;

import dev.heapql.hprof.DumpCatalog;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;

/**
 * What the addresses in a dump tell of object sizes, as a stage of the index.
 *
 * <pre>
 * sizes.gaps    long[classes]  the least distance in bytes from an instance to the next object,
 *                              less an array's elements; Long.MAX_VALUE if unknown
 * sizes.layout  long[5]        the components of ObjectLayout, in order
 * </pre>
 */
public record MeasuredLayout(AddressGaps gaps, ObjectLayout layout) {
  public static MeasuredLayout read(Stage stage) {
    return new MeasuredLayout(
        new AddressGaps(stage.longs("gaps").toArray()),
        ObjectLayout.of(stage.longs("layout").toArray()));
  }

  public static void write(
      DumpCatalog catalog,
      Classes classes,
      HeapObjects objects,
      SnapshotOptions options,
      StageWriter stage) {
    AddressGaps gaps = AddressGaps.measure(classes, objects, catalog.hprof().idSize());
    stage.put("gaps", gaps.toLongs());
    stage.put("layout", ObjectLayout.infer(catalog, classes, gaps, options).toLongs());
  }
}
