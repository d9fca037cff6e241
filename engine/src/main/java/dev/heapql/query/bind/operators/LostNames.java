package dev.heapql.query.bind.operators;

import dev.heapql.model.objects.ContentState;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.work.Doubt;
import java.util.regex.Pattern;

/**
 * Holders and paths quote the names of threads and the keys of maps. Where a dump lacks those, they
 * are still worth showing, but nothing can be concluded from their text.
 */
public final class LostNames {
  /** How holders and paths spell a thread or a map's key whose text they could not read. */
  private static final Pattern UNNAMED =
      Pattern.compile("thread(?! \")|(local variable|JNI local)(?! in | of )|\\[\\w+@0x");

  /** How a redacted copy spells a key, or a part of a thread's name. */
  private static final String OMITTED = "…";

  private LostNames() {}

  /** The same values, for a query to compute with: each that lacks a name raises a doubt. */
  public static Term doubted(Term operand, Context context) {
    if (!operand.type().quotesTheHeap()
        || context.objects().contentState() == ContentState.PRESENT) {
      return operand;
    }
    Doubt doubt =
        context
            .objects()
            .contentState()
            .doubt("the thread names and map keys that holders and paths quote");
    boolean isRedacted = context.objects().contentState() == ContentState.REDACTED;
    return operand.map(
        operand.type(),
        value -> {
          String shown = context.values().show(value);
          if (UNNAMED.matcher(shown).find() || (isRedacted && shown.contains(OMITTED))) {
            context.doubt(doubt);
          }
          return value;
        });
  }

  /** The same for a comparison, whose other side may show that no such name can matter. */
  public static Term doubtedAgainst(Term operand, Term other, Context context) {
    boolean quotesNothing = other.constantValue() instanceof String text && !text.contains("\"");
    return quotesNothing ? operand : doubted(operand, context);
  }
}
