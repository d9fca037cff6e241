package dev.heapql.regex;

/**
 * One step of a {@link Program}. Unless it says otherwise, the next instruction follows it.
 *
 * <p>A {@code iterationStart} is the register that holds where the current iteration of the
 * innermost loop began, counting only loops whose body may match nothing; or {@link #NO_REGISTER}.
 */
sealed interface Instruction {
  int NO_REGISTER = -1;

  /** A greedy run of a character class, which backtracks one character at a time. */
  record Run(Atom members, int min, int max, int iterationStart) implements Instruction {}

  /** Consumes what Java matches. */
  record Delegate(Atom atom) implements Instruction {}

  /** Goes on at {@code first}, and at {@code second} if that fails. */
  record Split(int first, int second, int iterationStart) implements Instruction {}

  record Jump(int target) implements Instruction {}

  /** Stores the position. */
  record Save(int register) implements Instruction {}

  /** Makes a group of what was consumed since its opening was saved. */
  record CloseGroup(int group) implements Instruction {}

  /** Leaves a loop whose iteration has consumed nothing, as Java does. */
  record ExitIfEmpty(int iterationStart, int exit) implements Instruction {}

  /** Runs the instructions up to {@code after} on their own, and never backtracks into them. */
  record Submatch(boolean consumes, boolean negated, int after) implements Instruction {}

  record BackReference(int group, String flags) implements Instruction {}

  /** Ends the pattern, or a submatch. */
  record Accept() implements Instruction {}
}
