package dev.heapql.query.builtin.sources;

import dev.heapql.android.bitmaps.Bitmaps;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.trace.Holders;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The source of Android's bitmaps. */
public final class BitmapSources {
  private static final String WITH_PIXELS =
      "From Android 15 on, 'am dumpheap -b png' includes them.";
  private static final Doubt UNKNOWN_SIZE =
      new Doubt(
          "nothing in the dump records the size of some bitmaps",
          "Judge those by their width and height.");

  private BitmapSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
                new Doc(
                    "bitmaps()",
                    "Android's bitmaps, largest first. Those with the same picture have one `digest`, and `copies` counts them. Both are null where the dump has no pixels.",
                    "bitmaps() where copies > 1"),
                BitmapSources::rowType,
                arguments -> {
                  Context context = arguments.context();
                  Bitmaps bitmaps = Bitmaps.of(context.snapshot().withSecrets());
                  return operands -> rows(bitmaps, context);
                })
            .requiring(Bitmaps.REQUIRED));
  }

  private record Bitmap(Bitmaps reader, int id, @Nullable Long bytes, Pictures all) {}

  /** What the rows share. The counts hash every picture when they are first read. */
  private record Pictures(Lazy<Map<String, Long>> counts, Lazy<Optional<Doubt>> missing) {}

  private static RowType rowType(Context context) {
    return RowType.of(Bitmap.class)
        .object("object", Bitmap::id)
        .column("width", Type.NUMBER, row -> row.reader().width(row.id()))
        .column("height", Type.NUMBER, row -> row.reader().height(row.id()))
        .column("bytes", Type.BYTES, row -> bytes(context, row))
        .column("digest", Type.TEXT, row -> digest(context, row))
        .column("holder", Type.HOLDER, row -> Holders.of(context.snapshot()).holder(row.id()))
        .column("copies", Type.NUMBER, row -> copies(context, row))
        .hidden("recycled", Type.BOOLEAN, row -> isRecycled(context, row))
        .build();
  }

  private static List<Bitmap> rows(Bitmaps bitmaps, Context context) {
    context.visibility().noteHidden(context.snapshot().classes().subclassesOf(Bitmaps.CLASS_NAME));
    int[] ids = Arrays.stream(bitmaps.all()).filter(context.visible()).toArray();
    Pictures all =
        new Pictures(
            new Lazy<>(() -> bitmaps.countByDigest(ids)),
            new Lazy<>(() -> missingPixels(context, bitmaps, ids)));
    return Arrays.stream(ids)
        .mapToObj(id -> new Bitmap(bitmaps, id, bitmaps.bytes(id), all))
        .sorted(
            Comparator.comparing(Bitmap::bytes, Comparator.nullsLast(Comparator.reverseOrder())))
        .toList();
  }

  private static boolean isRecycled(Context context, Bitmap row) {
    context.require(Bitmaps.REQUIRED_FOR_RECYCLED);
    return row.reader().isRecycled(row.id());
  }

  private static @Nullable Long bytes(Context context, Bitmap row) {
    context.require(row.reader().requiredForBytes());
    if (row.bytes() == null) {
      context.doubt(UNKNOWN_SIZE);
    }
    return row.bytes();
  }

  private static @Nullable String digest(Context context, Bitmap row) {
    if (context.snapshot().hidesSecrets()) {
      // It would test a guess at the picture.
      context.doubt(ContentState.HIDDEN.doubt("the digests of bitmaps"));
      return null;
    }
    String digest = row.reader().digest(row.id());
    if (digest == null && !row.reader().isRecycled(row.id())) {
      context.doubt(Pictures.class, row.all().missing());
    }
    return digest;
  }

  /** Any picture that is missing may be one more copy. */
  private static @Nullable Long copies(Context context, Bitmap row) {
    context.doubt(Pictures.class, row.all().missing());
    String digest = row.reader().digest(row.id());
    return digest == null ? null : row.all().counts().get().get(digest);
  }

  private static Optional<Doubt> missingPixels(Context context, Bitmaps bitmaps, int[] ids) {
    long count =
        Arrays.stream(ids)
            .filter(id -> !bitmaps.isRecycled(id) && bitmaps.pixels(id).isEmpty())
            .count();
    if (count == 0) {
      return Optional.empty();
    }
    ContentState state = context.snapshot().withSecrets().objects().contentState();
    Doubt doubt =
        state.doubt(
            "the pixels of "
                + Amounts.count(count)
                + " of "
                + Amounts.count(ids.length)
                + " bitmaps");
    return Optional.of(
        state == ContentState.PRESENT ? new Doubt(doubt.cause(), WITH_PIXELS) : doubt);
  }
}
