package dev.heapql.query.builtin;

import dev.heapql.android.bitmaps.Bitmaps;
import dev.heapql.model.trace.Holders;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.ObjectScan;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Type;
import dev.heapql.work.Lazy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The source of Android's bitmaps. */
final class BitmapSources {
  private BitmapSources() {}

  static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
            new Doc(
                "bitmaps()",
                "Android's bitmaps, largest first. Those with the same picture have one `digest`, and `copies` counts them. Both are null where the dump has no pixels.",
                "bitmaps() where copies > 1"),
            BitmapSources::rowType,
            arguments -> {
              Context context = arguments.context();
              Bitmaps bitmaps = Bitmaps.of(context.snapshot());
              return frame -> rows(bitmaps, context);
            }));
  }

  /** The counts of all digests are shared by the rows, and hash every picture when first read. */
  private record Bitmap(
      Bitmaps reader, int id, @Nullable Long bytes, Lazy<Map<String, Long>> counts) {
    @Nullable Long copies() {
      String digest = reader.digest(id);
      return digest == null ? null : counts.get().get(digest);
    }
  }

  private static RowType rowType(Context context) {
    return RowType.of(Bitmap.class)
        .object("object", Bitmap::id)
        .column("width", Type.NUMBER, row -> row.reader().width(row.id()))
        .column("height", Type.NUMBER, row -> row.reader().height(row.id()))
        .column("bytes", Type.BYTES, Bitmap::bytes)
        .column("digest", Type.TEXT, row -> row.reader().digest(row.id()))
        .column("holder", Type.TEXT, row -> Holders.of(context.snapshot()).holder(row.id()))
        .column("copies", Type.NUMBER, Bitmap::copies)
        .hidden("recycled", Type.BOOLEAN, row -> row.reader().isRecycled(row.id()))
        .build();
  }

  private static List<Bitmap> rows(Bitmaps bitmaps, Context context) {
    ObjectScan.noteHidden(context, context.snapshot().classes().subclassesOf(Bitmaps.CLASS_NAME));
    int[] ids = Arrays.stream(bitmaps.all()).filter(context.visible()).toArray();
    Lazy<Map<String, Long>> counts = new Lazy<>(() -> bitmaps.countByDigest(ids));
    context.note(Bitmaps.class, () -> withoutPixels(bitmaps, ids));
    return Arrays.stream(ids)
        .mapToObj(id -> new Bitmap(bitmaps, id, bitmaps.bytes(id), counts))
        .sorted(
            Comparator.comparing(Bitmap::bytes, Comparator.nullsLast(Comparator.reverseOrder())))
        .toList();
  }

  /** Without this, finding no duplicates would look like having none. */
  private static String withoutPixels(Bitmaps bitmaps, int[] ids) {
    long count =
        Arrays.stream(ids)
            .filter(id -> !bitmaps.isRecycled(id) && bitmaps.pixels(id).isEmpty())
            .count();
    if (count == 0) {
      return "";
    }
    return String.format(
        Locale.ROOT,
        "the dump lacks the pixels of %,d of %,d bitmaps; from Android 15 on, 'am dumpheap -b png' includes them",
        count,
        ids.length);
  }
}
