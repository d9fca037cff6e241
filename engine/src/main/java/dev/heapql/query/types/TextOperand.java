package dev.heapql.query.types;

import dev.heapql.grammar.Span;
import dev.heapql.query.context.Context;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the values of an expression as text to search in, with a doubt if none has any. */
public final class TextOperand {
  private TextOperand() {}

  /** What gives the text of a value, or null if it has none. */
  public static Function<Object, @Nullable String> reader(Context context, Type type, Span test) {
    Values values = context.values();
    if (!type.mayBeObject()) {
      return values::text;
    }
    Mismatch mismatch = new Mismatch(context, test);
    mismatch.right("");
    return value -> {
      String text = values.searchedText(value);
      mismatch.left(text == null ? value : text);
      return text;
    };
  }
}
