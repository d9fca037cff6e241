package dev.heapql.gclog.summary;

import java.util.NavigableMap;
import java.util.TreeMap;

/** A log-bucketed histogram of pause times, in milliseconds. */
public final class Pauses {
  /** Each bucket is one percent wider than the last, so a few thousand cover any pause. */
  private static final double BUCKETS_PER_E_FOLD = 100;

  private static final class Bucket {
    long count;
    double longest;
  }

  private final NavigableMap<Integer, Bucket> buckets = new TreeMap<>();
  private long count;
  private double total;

  Pauses() {}

  void add(double millis) {
    int key = (int) (Math.log(millis) * BUCKETS_PER_E_FOLD);
    Bucket bucket = buckets.computeIfAbsent(key, unused -> new Bucket());
    bucket.count++;
    bucket.longest = Math.max(bucket.longest, millis);
    count++;
    total += millis;
  }

  /** How many collections had their pause logged. */
  public long count() {
    return count;
  }

  /** The sum of all pauses. */
  public double total() {
    return total;
  }

  /** The longest pause, or 0 if there was none. */
  public double longest() {
    return percentile(100);
  }

  /** The pause that this percentage did not exceed, to within two percent; 0 if there was none. */
  public double percentile(double percent) {
    long left = (long) Math.ceil(count * percent / 100);
    for (Bucket bucket : buckets.values()) {
      left -= bucket.count;
      if (left <= 0) {
        return bucket.longest;
      }
    }
    return 0;
  }
}
