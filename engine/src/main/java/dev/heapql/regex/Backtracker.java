package dev.heapql.regex;

import static dev.heapql.regex.Atom.NO_MATCH;

import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Program} on one text. It tries the same alternatives as Java, in the same order,
 * but keeps its stack on the heap, and memoizes: no instruction is tried twice at one position.
 * That makes the time linear in the text, apart from lookaheads, atomic groups and back references.
 */
final class Backtracker implements Search {
  private static final int UNSET = -1;

  private final Program program;
  private final String text;
  private final int[] registers;
  private final Attempt whole;
  private int nextStart;
  private long steps;

  Backtracker(Program program, String text) {
    this.program = program;
    this.text = text;
    this.registers = new int[program.registers()];
    this.whole = new Attempt(0, program.size(), 0);
    Arrays.fill(registers, UNSET);
  }

  @Override
  public boolean matches() {
    return whole.run(0, text.length()) != NO_MATCH;
  }

  @Override
  public boolean find() {
    Arrays.fill(registers, UNSET);
    for (int start = nextStart; start <= text.length(); start = after(start)) {
      int end = whole.run(start, 0);
      if (end != NO_MATCH) {
        registers[Program.startOf(0)] = start;
        registers[Program.endOf(0)] = end;
        nextStart = end == start ? end + 1 : end;
        whole.restartAt(end);
        return true;
      }
    }
    return false;
  }

  @Override
  public int start(int group) {
    return registers[Program.startOf(group)];
  }

  @Override
  public int end(int group) {
    return registers[Program.endOf(group)];
  }

  private int after(int position) {
    return position < text.length() ? text.offsetByCodePoints(position, 1) : position + 1;
  }

  /** Where one character of a class ends, if there is one at a position. */
  private int endOfMember(Atom members, int position) {
    Job.checkpoint(++steps);
    if (position == text.length()) {
      return NO_MATCH;
    }
    int codePoint = text.codePointAt(position);
    return members.contains(codePoint) ? position + Character.charCount(codePoint) : NO_MATCH;
  }

  private int endOfRepetition(Instruction.BackReference reference, int position) {
    int group = reference.group();
    if (group > program.groups() || start(group) == UNSET) {
      return NO_MATCH;
    }
    int length = end(group) - start(group);
    boolean folds = reference.flags().contains("i");
    if (!text.regionMatches(folds, position, text, start(group), length)) {
      return NO_MATCH;
    }
    // Which letters are the same depends on the flags.
    return folds && length > 0
        ? new Atom(reference.flags() + Pattern.quote(text.substring(start(group), end(group))))
            .endOfMatch(text, position)
        : position + length;
  }

  /** A search through the whole program, or through one submatch. */
  private final class Attempt {
    private final int entry;
    private final int origin;

    /** For each instruction, the positions at which it has been tried, counted from the origin. */
    private final @Nullable BitSet[] tried;

    /**
     * Triples. An alternative is an instruction, a position, and the lowest position to which that
     * may be taken back. A register to restore is its complement, its old value, and a zero.
     */
    private final IntArrayList stack = new IntArrayList();

    private int next;
    private int position;

    Attempt(int entry, int exit, int origin) {
      this.entry = entry;
      this.origin = origin;
      this.tried = new BitSet[exit - entry];
    }

    /** Where the first match ends that ends no sooner than {@code leastEnd}. */
    int run(int start, int leastEnd) {
      next = entry;
      position = start;
      while (true) {
        Job.checkpoint(++steps);
        Instruction instruction = program.get(next++);
        if (instruction instanceof Instruction.Accept && position >= leastEnd) {
          return position;
        }
        if (!execute(instruction) && !backtrack()) {
          return NO_MATCH;
        }
      }
    }

    /** All that was tried past the end of a match has failed, and need not be tried again. */
    void restartAt(int end) {
      stack.clear();
      for (BitSet positions : tried) {
        if (positions != null) {
          positions.clear(end - origin);
        }
      }
    }

    private boolean execute(Instruction instruction) {
      if (instruction instanceof Instruction.Run run) {
        return consume(run);
      } else if (instruction instanceof Instruction.Split split) {
        return branch(split);
      } else if (instruction instanceof Instruction.Delegate delegate) {
        return moveTo(delegate.atom().endOfMatch(text, position));
      } else if (instruction instanceof Instruction.BackReference reference) {
        return moveTo(endOfRepetition(reference, position));
      } else if (instruction instanceof Instruction.Submatch submatch) {
        return submatch(submatch);
      } else if (instruction instanceof Instruction.Jump jump) {
        next = jump.target();
      } else if (instruction instanceof Instruction.ExitIfEmpty check) {
        next = registers[check.iterationStart()] == position ? check.exit() : next;
      } else if (instruction instanceof Instruction.Save save) {
        store(save.register(), position);
      } else if (instruction instanceof Instruction.CloseGroup close) {
        store(Program.startOf(close.group()), registers[Program.openingOf(close.group())]);
        store(Program.endOf(close.group()), position);
      }
      return !(instruction instanceof Instruction.Accept);
    }

    private boolean consume(Instruction.Run run) {
      for (int count = 0; count < run.min(); count++) {
        if (!moveTo(endOfMember(run.members(), position))) {
          return false;
        }
      }
      if (run.max() == run.min()) {
        return true;
      }
      int least = position;
      if (!isFirstTry(least, run.iterationStart())) {
        return false;
      }
      // Without a bound, going on from a position is the same as having started there.
      boolean unbounded = run.max() == RegexNode.UNBOUNDED;
      for (int count = run.min(); count < run.max(); count++) {
        int end = endOfMember(run.members(), position);
        if (end == NO_MATCH || (unbounded && !isFirstTry(end, run.iterationStart()))) {
          break;
        }
        position = end;
      }
      offerShorter(least);
      return true;
    }

    private boolean branch(Instruction.Split split) {
      if (!isFirstTry(position, split.iterationStart())) {
        return false;
      }
      push(split.second(), position, position);
      next = split.first();
      return true;
    }

    private boolean submatch(Instruction.Submatch submatch) {
      int[] before = registers.clone();
      int end = new Attempt(next, submatch.after(), position).run(position, 0);
      for (int register = 0; register < before.length; register++) {
        if (registers[register] != before[register]) {
          push(~register, before[register], 0);
        }
      }
      next = submatch.after();
      return submatch.consumes() ? moveTo(end) : (end == NO_MATCH) == submatch.negated();
    }

    /**
     * Records a try of the current instruction. What follows may depend on more than the position:
     * on captures, or on whether a loop's iteration is still empty. Then every try counts as the
     * first.
     */
    private boolean isFirstTry(int at, int iterationStart) {
      if (program.hasBackReferences()
          || (iterationStart != Instruction.NO_REGISTER && registers[iterationStart] == at)) {
        return true;
      }
      BitSet positions = tried[next - 1 - entry];
      if (positions == null) {
        positions = new BitSet();
        tried[next - 1 - entry] = positions;
      }
      boolean first = !positions.get(at - origin);
      positions.set(at - origin);
      return first;
    }

    private boolean backtrack() {
      while (!stack.isEmpty()) {
        int least = stack.popInt();
        int value = stack.popInt();
        int target = stack.popInt();
        if (target >= 0) {
          next = target;
          position = value;
          offerShorter(least);
          return true;
        }
        registers[~target] = value;
      }
      return false;
    }

    /** Leaves the alternative of going on from one character earlier. */
    private void offerShorter(int least) {
      if (position > least) {
        push(next, Math.max(least, text.offsetByCodePoints(position, -1)), least);
      }
    }

    private boolean moveTo(int end) {
      position = end;
      return end != NO_MATCH;
    }

    private void store(int register, int value) {
      push(~register, registers[register], 0);
      registers[register] = value;
    }

    private void push(int target, int value, int least) {
      stack.add(target);
      stack.add(value);
      stack.add(least);
    }
  }
}
