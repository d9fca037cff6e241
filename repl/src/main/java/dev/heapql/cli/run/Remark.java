package dev.heapql.cli.run;

import dev.heapql.NoteCode;
import dev.heapql.Result;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A note or a doubt of a result, as it is shown after the rows. */
public record Remark(NoteCode code, String text, boolean isDoubt) {
  /** Those of a result whose rows have been read. */
  public static List<Remark> of(Result result) {
    return Stream.concat(
            result.information().stream()
                .map(note -> new Remark(note.code(), Advice.text(note), false)),
            result.doubts().stream()
                .map(doubt -> new Remark(doubt.code(), Advice.text(doubt), true)))
        .toList();
  }

  /** The same, naming the dump that it is about, unless that name is empty. */
  Remark about(String dump) {
    return dump.isEmpty() ? this : new Remark(code, dump + ": " + text, isDoubt);
  }

  public String label() {
    return isDoubt ? "doubt: " : "note: ";
  }

  // Written out, as linking the generated methods would add a tenth to a short run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Remark that
        && code == that.code
        && text.equals(that.text)
        && isDoubt == that.isDoubt;
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
