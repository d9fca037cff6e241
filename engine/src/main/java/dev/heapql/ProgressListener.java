package dev.heapql;

/** Receives the progress of indexing. Called from any thread, and must return quickly. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * Reports on a stage that is being built.
   *
   * @param stage a word or two, such as {@code dominators}
   * @param fraction from 0 to 1. The last call for a stage has 1, even if the stage was stopped
   */
  void progress(String stage, double fraction);
}
