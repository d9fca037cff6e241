package dev.heapql.analysis.blame;

import dev.heapql.model.objects.HeapObjects;

/** The number and the bytes of some objects, and the largest of them. */
public final class Tally {
  private long count;
  private long bytes;
  private int example = HeapObjects.NONE;
  private long exampleBytes = -1;

  public void add(int id, long weight) {
    count++;
    bytes += weight;
    offer(id, weight);
  }

  public Tally merge(Tally other) {
    count += other.count;
    bytes += other.bytes;
    offer(other.example, other.exampleBytes);
    return this;
  }

  public long count() {
    return count;
  }

  public long bytes() {
    return bytes;
  }

  /** The largest object. Of equals it is the last in memory, which is often the youngest. */
  public int example() {
    return example;
  }

  private void offer(int id, long weight) {
    if (weight > exampleBytes || (weight == exampleBytes && id > example)) {
      example = id;
      exampleBytes = weight;
    }
  }
}
