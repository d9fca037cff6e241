package dev.heapql.regex;

import static dev.heapql.regex.Instruction.NO_REGISTER;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A pattern as instructions for a {@link Backtracker}. Counted repeats are unrolled, so that an
 * instruction and a position are all that the rest of a match depends on.
 *
 * <p>Each group has three registers: where it was last opened, and the start and end of what it
 * captured. One for each loop that needs it follows those.
 */
final class Program {
  private static final int MAX_INSTRUCTIONS = 100_000;
  private static final Instruction PLACEHOLDER = new Instruction.Accept();

  private final List<Instruction> instructions = new ArrayList<>();
  private final Map<String, Atom> atoms = new HashMap<>();
  private final int groups;
  private int registers;
  private boolean hasBackReferences;

  Program(RegexNode pattern, int groups) {
    this.groups = groups;
    this.registers = openingOf(groups + 1);
    emit(pattern, NO_REGISTER);
    add(new Instruction.Accept());
  }

  static int openingOf(int group) {
    return 3 * group;
  }

  static int startOf(int group) {
    return 3 * group + 1;
  }

  static int endOf(int group) {
    return 3 * group + 2;
  }

  Instruction get(int index) {
    return instructions.get(index);
  }

  int size() {
    return instructions.size();
  }

  int groups() {
    return groups;
  }

  int registers() {
    return registers;
  }

  boolean hasBackReferences() {
    return hasBackReferences;
  }

  private void emit(RegexNode node, int iterationStart) {
    if (node instanceof RegexNode.CharClass members) {
      add(new Instruction.Run(atom(members.source()), 1, 1, iterationStart));
    } else if (node instanceof RegexNode.Opaque opaque) {
      add(new Instruction.Delegate(atom(opaque.source())));
    } else if (node instanceof RegexNode.Sequence sequence) {
      sequence.parts().forEach(part -> emit(part, iterationStart));
    } else if (node instanceof RegexNode.Alternation alternation) {
      emitAlternation(alternation.branches(), iterationStart);
    } else if (node instanceof RegexNode.Repeat repeat) {
      emitRepeat(repeat, iterationStart);
    } else if (node instanceof RegexNode.Capture capture) {
      add(new Instruction.Save(openingOf(capture.group())));
      emit(capture.body(), iterationStart);
      add(new Instruction.CloseGroup(capture.group()));
    } else if (node instanceof RegexNode.Atomic atomic) {
      emitSubmatch(atomic.body(), /* consumes= */ true, /* negated= */ false);
    } else if (node instanceof RegexNode.Lookahead lookahead) {
      emitSubmatch(lookahead.body(), /* consumes= */ false, lookahead.negated());
    } else if (node instanceof RegexNode.BackReference reference) {
      hasBackReferences = true;
      add(new Instruction.BackReference(reference.group(), reference.flags()));
    }
  }

  private void emitAlternation(List<RegexNode> branches, int iterationStart) {
    List<Integer> jumps = new ArrayList<>();
    for (RegexNode branch : branches.subList(0, branches.size() - 1)) {
      int split = add(PLACEHOLDER);
      emit(branch, iterationStart);
      jumps.add(add(PLACEHOLDER));
      instructions.set(split, new Instruction.Split(split + 1, size(), iterationStart));
    }
    emit(branches.get(branches.size() - 1), iterationStart);
    jumps.forEach(jump -> instructions.set(jump, new Instruction.Jump(size())));
  }

  private void emitRepeat(RegexNode.Repeat repeat, int iterationStart) {
    if (!(repeat.body() instanceof RegexNode.CharClass members)) {
      emitLoop(repeat, iterationStart);
      return;
    }
    int atOnce = repeat.lazy() ? repeat.min() : repeat.max();
    add(new Instruction.Run(atom(members.source()), repeat.min(), atOnce, iterationStart));
    if (repeat.lazy()) {
      int rest =
          repeat.max() == RegexNode.UNBOUNDED ? RegexNode.UNBOUNDED : repeat.max() - repeat.min();
      emitLoop(new RegexNode.Repeat(members, 0, rest, /* lazy= */ true), iterationStart);
    }
  }

  private void emitLoop(RegexNode.Repeat repeat, int outerIterationStart) {
    boolean mayBeEmpty = repeat.body().isNullable();
    boolean unbounded = repeat.max() == RegexNode.UNBOUNDED;
    int iterationStart = mayBeEmpty ? registers++ : outerIterationStart;
    List<Integer> splits = new ArrayList<>();
    List<Integer> exits = new ArrayList<>();
    long iterations = unbounded ? repeat.min() + 1L : repeat.max();
    for (long iteration = 0; iteration < iterations; iteration++) {
      if (iteration >= repeat.min()) {
        splits.add(add(PLACEHOLDER));
      }
      if (mayBeEmpty) {
        add(new Instruction.Save(iterationStart));
      }
      emit(repeat.body(), iterationStart);
      if (mayBeEmpty) {
        exits.add(add(PLACEHOLDER));
      }
    }
    if (unbounded) {
      add(new Instruction.Jump(splits.get(0)));
    }
    int exit = size();
    for (int split : splits) {
      instructions.set(
          split,
          repeat.lazy()
              ? new Instruction.Split(exit, split + 1, outerIterationStart)
              : new Instruction.Split(split + 1, exit, outerIterationStart));
    }
    exits.forEach(
        check -> instructions.set(check, new Instruction.ExitIfEmpty(iterationStart, exit)));
  }

  private void emitSubmatch(RegexNode body, boolean consumes, boolean negated) {
    int start = add(PLACEHOLDER);
    emit(body, NO_REGISTER);
    add(new Instruction.Accept());
    instructions.set(start, new Instruction.Submatch(consumes, negated, size()));
  }

  private Atom atom(String source) {
    return atoms.computeIfAbsent(source, Atom::new);
  }

  /** Returns its index. */
  private int add(Instruction instruction) {
    if (size() == MAX_INSTRUCTIONS) {
      throw new UnsupportedPattern(
          "counts that multiply out to more than " + MAX_INSTRUCTIONS + " steps");
    }
    instructions.add(instruction);
    return size() - 1;
  }
}
