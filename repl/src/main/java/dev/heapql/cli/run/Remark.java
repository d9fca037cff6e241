package dev.heapql.cli.run;

import dev.heapql.Result;
import java.util.List;

/** A note or a doubt of a result, as it is shown after the rows. */
public record Remark(String text, boolean isDoubt) {
  /** Those of a result whose rows have been read. */
  public static List<Remark> of(Result result) {
    List<String> doubts = result.doubts().stream().map(Result.Doubt::toString).toList();
    return result.notes().stream().map(text -> new Remark(text, doubts.contains(text))).toList();
  }

  /** The same, naming the dump that it is about, unless that name is empty. */
  Remark about(String dump) {
    return dump.isEmpty() ? this : new Remark(dump + ": " + text, isDoubt);
  }

  String label() {
    return isDoubt ? "doubt: " : "note: ";
  }
}
