package dev.heapql.cli.text;

import dev.heapql.NumberFormats;
import java.math.BigDecimal;

/** The command line's formats for numbers, beside the library's {@link NumberFormats}. */
public final class Units {

  private Units() {}

  public static String address(long address) {
    return "0x" + Long.toHexString(address);
  }

  /** The exact value, without an exponent unless it is huge or tiny. */
  public static String decimal(double value) {
    boolean javaUsesExponent = Math.abs(value) >= 1e7 && Math.abs(value) < 1e21;
    return javaUsesExponent ? BigDecimal.valueOf(value).toPlainString() : Double.toString(value);
  }

  /** Such as {@code 1 row} or {@code 12,000 rows}. */
  public static String count(long count, String noun) {
    String plural = noun.endsWith("s") ? "es" : "s";
    return NumberFormats.count(count) + " " + noun + (count == 1 ? "" : plural);
  }

  /** As in {@code 36.5 KB + 3.0 MB native}, or only the first if there are no native bytes. */
  public static String bytes(long java, long outside) {
    String inHeap = NumberFormats.bytes((double) java);
    return outside == 0
        ? inHeap
        : inHeap + " + " + NumberFormats.bytes((double) outside) + " native";
  }
}
