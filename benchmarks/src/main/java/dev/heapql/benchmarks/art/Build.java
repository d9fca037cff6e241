package dev.heapql.benchmarks.art;

/**
 * Becomes {@code android.os.Build} in a re-encoded dump. Tools read the device and its API level
 * from these fields.
 */
public final class Build {
  static final String MANUFACTURER = "HeapQL";
  static final String ID = "re-encoded";

  static final class VERSION {
    static final int SDK_INT = 34;

    private VERSION() {}
  }

  private Build() {}

  /** Puts both classes into this JVM's heap. */
  public static void load() {
    var unused = new VERSION();
  }
}
