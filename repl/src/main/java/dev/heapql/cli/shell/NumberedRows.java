package dev.heapql.cli.shell;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.cli.run.Failure;
import dev.heapql.grammar.Lexeme;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The variables {@code #1}, {@code #2} and so on, which stand for the objects of shown rows. */
final class NumberedRows {
  /** Only so many rows get a number that works, since each one is a variable. */
  static final int MOST = 100_000;

  private final Supplier<Heap> heap;
  private long highest;
  private boolean hasRowZero;

  NumberedRows(Supplier<Heap> heap) {
    this.heap = heap;
  }

  /** Makes {@code #0} stand for the object that a command is about. */
  void setRowZero(HeapObject object) {
    heap.get().set("#0", object);
    hasRowZero = true;
  }

  void set(long number, @Nullable HeapObject object) {
    if (number <= MOST) {
      heap.get().set("#" + number, object);
      highest = number;
    }
  }

  void clear() {
    for (; highest > 0; highest--) {
      heap.get().set("#" + highest, null);
    }
  }

  /** For a new dump, which has none of the variables. */
  void forget() {
    highest = 0;
    hasRowZero = false;
  }

  /** Refuses a number that the last numbered result does not have, though an earlier one did. */
  void check(String statement) {
    for (Lexeme lexeme : Lexeme.significant(statement)) {
      if (lexeme.kind() == Lexeme.Kind.VARIABLE && lexeme.text().startsWith("#")) {
        double number = Double.parseDouble(lexeme.text().substring(1));
        if (number == 0 ? !hasRowZero : number > highest) {
          throw Failure.usage(
              "there is no row " + lexeme.text(),
              highest == 0
                  ? "Rows get numbers when a result has objects."
                  : "The last is #" + highest + ".");
        }
      }
    }
  }
}
