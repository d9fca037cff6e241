package dev.heapql.query.exec;

import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Morsels;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one operator after another. A later one starts only when its rows are asked for. */
final class ConcatOperator implements PhysicalOperator {
  private final List<PhysicalOperator> parts;

  ConcatOperator(List<PhysicalOperator> parts) {
    this.parts = parts;
  }

  @Override
  public Morsels open(Frame frame) {
    Iterator<PhysicalOperator> rest = parts.iterator();
    return new Morsels() {
      private Morsels current = () -> null;

      @Override
      public @Nullable Morsel next() {
        Morsel morsel = current.next();
        while (morsel == null && rest.hasNext()) {
          current = rest.next().open(frame);
          morsel = current.next();
        }
        return morsel;
      }

      @Override
      public boolean isNextAtHand() {
        return current.isNextAtHand();
      }
    };
  }
}
