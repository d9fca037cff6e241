package dev.heapql.android.inspection;

import dev.heapql.hprof.Hprof;
import dev.heapql.work.Job;
import dev.heapql.work.Lifetime;
import okio.Buffer;
import okio.BufferedSource;
import okio.Okio;
import okio.Source;
import okio.Timeout;
import shark.DualSourceProvider;
import shark.RandomAccessSource;

/**
 * Gives Shark the bytes that are already mapped. So it reads compressed dumps too, has no file to
 * close, and stops when the job does.
 */
final class MappedSource implements DualSourceProvider, RandomAccessSource {
  private static final int MOST_BYTES_AT_ONCE = 1 << 16;

  private final Hprof hprof;

  /** The embedding program reads its graph outside any job, and perhaps after closing the heap. */
  private final Lifetime lifetime = Job.current().lifetime();

  MappedSource(Hprof hprof) {
    this.hprof = hprof;
  }

  @Override
  public RandomAccessSource openRandomAccessSource() {
    return this;
  }

  @Override
  public BufferedSource openStreamingSource() {
    return Okio.buffer(new FromTheStart());
  }

  @Override
  public BufferedSource asStreamingSource() {
    return openStreamingSource();
  }

  @Override
  public long read(Buffer sink, long position, long byteCount) {
    Job.checkpoint();
    lifetime.acquire();
    try {
      return copy(sink, position, byteCount);
    } finally {
      lifetime.release();
    }
  }

  private long copy(Buffer sink, long position, long byteCount) {
    if (position >= hprof.size()) {
      return -1;
    }
    int count = (int) Math.min(MOST_BYTES_AT_ONCE, Math.min(byteCount, hprof.size() - position));
    sink.write(hprof.bytes(position, count));
    return count;
  }

  @Override
  public void close() {}

  private final class FromTheStart implements Source {
    private long position;

    @Override
    public long read(Buffer sink, long byteCount) {
      long count = MappedSource.this.read(sink, position, byteCount);
      position += Math.max(0, count);
      return count;
    }

    @Override
    public Timeout timeout() {
      return Timeout.NONE;
    }

    @Override
    public void close() {}
  }
}
