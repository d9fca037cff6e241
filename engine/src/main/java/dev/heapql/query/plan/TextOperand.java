package dev.heapql.query.plan;

import dev.heapql.grammar.Span;
import dev.heapql.model.ContentState;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values of an expression as text to search in, with the doubts that this can raise. */
public final class TextOperand {
  /** How holders and paths spell a thread or a map's key whose text they could not read. */
  private static final Pattern UNNAMED =
      Pattern.compile("thread(?! \")|(local variable|JNI local)(?! in | of )|\\[\\w+@0x");

  private TextOperand() {}

  /** What gives the text of a value, or null if it has none. */
  public static Function<Object, @Nullable String> reader(Context context, Type type, Span test) {
    Values values = context.values();
    if (type.quotesTheHeap() && context.objects().contentState() != ContentState.PRESENT) {
      return value -> {
        String text = values.text(value);
        if (text != null && UNNAMED.matcher(text).find()) {
          doubtIfNamesAreLost(context);
        }
        return text;
      };
    }
    if (!type.mayBeObject()) {
      return values::text;
    }
    Mismatch mismatch = new Mismatch(context, test);
    mismatch.right("");
    return value -> {
      String text = values.text(value);
      mismatch.left(text == null ? value : text);
      return text;
    };
  }

  /** Says that the answer rests on the heap's text as a holder or a path quotes it. */
  public static void doubtIfNamesAreLost(Context context) {
    ContentState state = context.objects().contentState();
    if (state != ContentState.PRESENT) {
      context.doubt(state.doubt("the thread names and map keys that holders and paths quote"));
    }
  }
}
