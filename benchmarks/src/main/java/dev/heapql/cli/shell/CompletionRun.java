package dev.heapql.cli.shell;

import dev.heapql.Column;
import dev.heapql.Heap;
import dev.heapql.benchmarks.LibraryRun;
import dev.heapql.benchmarks.LibraryRun.Answer;
import dev.heapql.cli.completion.Completions;
import dev.heapql.cli.completion.QueryCompleter;
import java.util.List;
import java.util.Set;

/** Times the shell's completer, which is private to this package. */
public final class CompletionRun {
  private CompletionRun() {}

  /** Takes what {@link LibraryRun} does, with the text before the cursor as the query. */
  public static void main(String[] arguments) {
    LibraryRun.time(arguments, CompletionRun::complete);
  }

  private static Answer complete(Heap heap, String text) {
    Completions completions =
        new QueryCompleter(heap, heap.instanceCounts(), Set.of()).complete(text, text.length());
    return new Answer(
        List.of(new Column("choice", Column.Type.TEXT)),
        completions.choices().stream().map(choice -> new Object[] {choice.text()}).toList());
  }
}
