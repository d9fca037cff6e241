package dev.heapql.benchmarks;

import java.util.Set;

/**
 * A part of the engine's work, as its stack shows it.
 *
 * @param stage the stage of the index, as progress names it
 * @param name the class that does the work
 * @param isParallel whether more threads would share it
 */
record Pass(String stage, String name, boolean isParallel) {
  /** What a process does before and after its {@code main}. */
  static final Pass JVM = new Pass("JVM start and exit", "", false);

  private static final String ENGINE = "dev.heapql.";
  private static final String WORK = ENGINE + "work.";
  private static final String PARALLEL = WORK + "Parallel";

  /** These divide one loop among any number of threads. */
  private static final Set<String> DATA_PARALLEL =
      Set.of("forEach", "forEachWorker", "forBlocks", "map", "mapBlocks");

  /** {@code all} runs a few different tasks side by side, each of which is serial. */
  private static final Set<String> SERIAL = Set.of("all", "sequentially");

  /**
   * Goes by the innermost call into {@code Parallel}. One outside the current stage does not count,
   * as a stage is built once, by whichever task needs it first.
   */
  static Pass of(String stage, StackTraceElement[] stack) {
    for (int i = 0; i + 1 < stack.length && !startsStage(stack[i]); i++) {
      if (isInParallel(stack[i]) && !isInParallel(stack[i + 1])) {
        String entry = stack[i].getMethodName();
        if (DATA_PARALLEL.contains(entry)) {
          return new Pass(stage, innermostClass(stack, i), true);
        } else if (SERIAL.contains(entry)) {
          break;
        }
      }
    }
    return new Pass(stage, innermostClass(stack, 0), false);
  }

  private static boolean isInParallel(StackTraceElement frame) {
    return frame.getClassName().equals(PARALLEL);
  }

  private static boolean startsStage(StackTraceElement frame) {
    return frame.getClassName().equals(WORK + "Job") && frame.getMethodName().equals("stage");
  }

  /** The simple name of the engine's first top-level class from this frame outwards. */
  private static String innermostClass(StackTraceElement[] stack, int from) {
    for (int i = from; i < stack.length; i++) {
      String name = stack[i].getClassName();
      if (name.startsWith(ENGINE) && !name.startsWith(WORK)) {
        int nested = name.indexOf('$');
        String outer = nested < 0 ? name : name.substring(0, nested);
        return outer.substring(outer.lastIndexOf('.') + 1);
      }
    }
    return "unknown";
  }
}
