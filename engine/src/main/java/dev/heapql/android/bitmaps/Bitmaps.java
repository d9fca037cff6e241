package dev.heapql.android.bitmaps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.android.NativeSizes;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the instances of {@code android.graphics.Bitmap}, in the layout of any Android version. */
public final class Bitmaps {
  public static final String CLASS_NAME = "android.graphics.Bitmap";
  public static final List<RequiredField> REQUIRED =
      List.of(RequiredField.of(CLASS_NAME, "mWidth"), RequiredField.of(CLASS_NAME, "mHeight"));
  public static final List<RequiredField> REQUIRED_FOR_RECYCLED =
      List.of(RequiredField.of(CLASS_NAME, "mRecycled"));

  private static final int DIGEST_BYTES = 8;
  private static final int CHUNK_BYTES = 1 << 16;

  private static final int FIRST_API_WITH_NATIVE_PIXELS = 26;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final DumpData dumpData;
  private final Map<Integer, Optional<String>> digests = new ConcurrentHashMap<>();

  private Bitmaps(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.dumpData = new DumpData(objects);
  }

  public static Bitmaps of(Snapshot snapshot) {
    return snapshot.part(Bitmaps.class, Bitmaps::new);
  }

  /** All bitmaps, reachable or not. */
  public int[] all() {
    return objects.instancesOf(CLASS_NAME);
  }

  public boolean isBitmap(int id) {
    return objects.classOf(id).isA(CLASS_NAME);
  }

  public int width(int bitmap) {
    return (int) objects.field("mWidth").number(bitmap, 0);
  }

  public int height(int bitmap) {
    return (int) objects.field("mHeight").number(bitmap, 0);
  }

  public boolean isRecycled(int bitmap) {
    return objects.field("mRecycled").isTrue(bitmap);
  }

  /** The memory that the pixels take, in the Java heap or outside. Null if nothing records it. */
  public @Nullable Long bytes(int bitmap) {
    int buffer = buffer(bitmap);
    if (buffer != HeapObjects.NONE) {
      return (long) objects.length(buffer);
    }
    if (isRecycled(bitmap)) {
      // Recycling frees the pixels, but leaves their size registered until the object is collected.
      return 0L;
    }
    long registered = NativeSizes.of(snapshot).own(bitmap);
    return registered > 0 ? Long.valueOf(registered) : dumpData.size(pointer(bitmap));
  }

  /** What {@link #bytes} needs. Until Android 8 the pixels were in the Java heap. */
  public List<RequiredField> requiredForBytes() {
    return objects.staticValue("android.os.Build$VERSION", "SDK_INT") instanceof Long api
            && api < FIRST_API_WITH_NATIVE_PIXELS
        ? List.of(RequiredField.of(CLASS_NAME, "mBuffer"))
        : List.of();
  }

  /** The picture, if the dump has it. */
  public Optional<Pixels> pixels(int bitmap) {
    int width = width(bitmap);
    int height = height(bitmap);
    if (width <= 0 || height <= 0 || isRecycled(bitmap)) {
      return Optional.empty();
    }
    int buffer = buffer(bitmap);
    if (hasBytes(buffer)) {
      return RawPixels.Config.fitting((long) width * height, objects.length(buffer))
          .map(
              config ->
                  new RawPixels(objects, buffer, width, height, config, isPremultiplied(bitmap)));
    }
    int compressed = dumpData.buffer(pointer(bitmap));
    return hasBytes(compressed)
        ? Optional.of(new CompressedPixels(objects, compressed))
        : Optional.empty();
  }

  /** A hash of the dimensions and the picture, the same in every dump. Null without pixels. */
  public @Nullable String digest(int bitmap) {
    return digests
        .computeIfAbsent(bitmap, id -> pixels(id).map(pixels -> digest(id, pixels)))
        .orElse(null);
  }

  /** How many of some bitmaps have each digest. */
  public Map<String, Long> countByDigest(int[] bitmaps) {
    return Parallel.map(bitmaps.length, i -> Optional.ofNullable(digest(bitmaps[i]))).stream()
        .flatMap(Optional::stream)
        .collect(Collectors.groupingBy(digest -> digest, Collectors.counting()));
  }

  private String digest(int bitmap, Pixels pixels) {
    MessageDigest hash = sha256();
    hash.update((width(bitmap) + "x" + height(bitmap) + ":").getBytes(UTF_8));
    int done = 0;
    while (done < pixels.length()) {
      Job.checkpoint();
      int count = Math.min(CHUNK_BYTES, pixels.length() - done);
      hash.update(objects.elementBytes(pixels.array(), done, count));
      done += count;
    }
    return HexFormat.of().formatHex(hash.digest(), 0, DIGEST_BYTES);
  }

  private int buffer(int bitmap) {
    int buffer = objects.field("mBuffer").reference(bitmap);
    return isByteArray(buffer) ? buffer : HeapObjects.NONE;
  }

  private long pointer(int bitmap) {
    return objects.field("mNativePtr").number(bitmap, 0);
  }

  private boolean isPremultiplied(int bitmap) {
    return objects.field("mRequestPremultiplied", "mIsPremultiplied").number(bitmap, 1) != 0;
  }

  /** A tool that strips a dump of its data leaves arrays with only a length. */
  private boolean hasBytes(int array) {
    return isByteArray(array) && objects.hasElements(array) && objects.length(array) > 0;
  }

  private boolean isByteArray(int id) {
    return id != HeapObjects.NONE && objects.classOf(id).elementType() == BasicType.BYTE;
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
