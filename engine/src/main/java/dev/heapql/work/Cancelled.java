package dev.heapql.work;

/** The job was asked to stop. */
public final class Cancelled extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Cancelled() {
    super("cancelled", null, false, false);
  }
}
