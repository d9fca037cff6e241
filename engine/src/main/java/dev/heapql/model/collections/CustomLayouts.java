package dev.heapql.model.collections;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * The layout rules of the user's files and extensions. They override the built-in ones, and of
 * several for one class, the last that fits is used.
 */
public record CustomLayouts(List<LayoutRule> all) {
  public static final CustomLayouts NONE = new CustomLayouts(List.of());

  /** Whether the class is one of the platform's, which HeapQL knows by itself. */
  public static boolean isBuiltIn(String className) {
    return KnownTypes.isListed(className);
  }

  /** These and some more, which override them. */
  public CustomLayouts plus(List<LayoutRule> more) {
    return new CustomLayouts(Stream.concat(all.stream(), more.stream()).toList());
  }

  /** The cache key's suffix for a stage that reads collections. */
  public String fingerprint() {
    if (all.isEmpty()) {
      return "";
    }
    CRC32C checksum = new CRC32C();
    checksum.update(all.toString().getBytes(StandardCharsets.UTF_8));
    return "-layouts" + Long.toHexString(checksum.getValue());
  }
}
