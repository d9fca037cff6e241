package dev.heapql.cli.shell;

import dev.heapql.benchmarks.LibraryRun;
import java.util.Set;

/** Times the shell's completer, which is private to this package. */
public final class CompletionRun {
  private CompletionRun() {}

  /** Takes what {@link LibraryRun} does, with the text before the cursor as the query. */
  public static void main(String[] arguments) {
    LibraryRun.time(
        arguments,
        (heap, text) ->
            new QueryCompleter(heap, heap.instanceCounts(), Set.of())
                .complete(text, text.length()));
  }
}
