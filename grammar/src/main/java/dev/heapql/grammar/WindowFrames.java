package dev.heapql.grammar;

import dev.heapql.grammar.antlr.HeapQlParser.FrameBoundContext;
import dev.heapql.grammar.antlr.HeapQlParser.FrameContext;
import java.util.List;
import java.util.Locale;

/** Reads the frame of a window. Only those that start with their partition are supported. */
final class WindowFrames {
  private WindowFrames() {}

  static Expr.WindowFrame of(FrameContext frame, Span span) {
    List<String> bounds = frame.frameBound().stream().map(WindowFrames::words).toList();
    if (bounds.get(0).equals("unbounded preceding")) {
      String end = bounds.size() == 1 ? "current row" : bounds.get(1);
      if (end.equals("unbounded following")) {
        return Expr.WindowFrame.WHOLE_PARTITION;
      }
      if (end.equals("current row")) {
        return frame.FRAME_UNIT().getText().equalsIgnoreCase("rows")
            ? Expr.WindowFrame.THROUGH_CURRENT_ROW
            : Expr.WindowFrame.THROUGH_PEERS;
      }
    }
    throw new ParseError(
        span,
        "a frame goes from 'unbounded preceding' to 'current row' or 'unbounded following'",
        "For the rows nearby, use lag(x, n) and lead(x, n).");
  }

  private static String words(FrameBoundContext bound) {
    return (bound.getStart().getText() + " " + bound.getStop().getText()).toLowerCase(Locale.ROOT);
  }
}
