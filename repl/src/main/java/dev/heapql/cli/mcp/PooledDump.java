package dev.heapql.cli.mcp;

import dev.heapql.Heap;
import dev.heapql.cli.run.IndexProgress;
import java.util.List;

/** A dump that stays open between calls, with what the agent has named in it. */
final class PooledDump implements AutoCloseable {
  private final DumpChoice choice;
  private final List<String> stamps;
  private final IndexProgress progress = new IndexProgress();
  private final Heap whole;
  private final Heap seen;
  private volatile boolean hasNames;
  private volatile boolean hasChanged;

  PooledDump(DumpChoice choice, ServerSettings settings) {
    this.choice = choice;
    this.stamps = choice.stamps();
    this.whole =
        choice.open(
            settings.options().withProgress(progress).withFileAccess(settings.folders()::allows));
    this.seen = settings.showsSecrets() ? whole : whole.withoutSecrets();
  }

  /** The only way to the dump, so that no tool can show what the user has not allowed. */
  Heap heap() {
    return seen;
  }

  IndexProgress progress() {
    return progress;
  }

  /** Whether {@code let} or {@code define} has been used, so that closing it would lose work. */
  boolean hasNames() {
    return hasNames;
  }

  void markHasNames() {
    hasNames = true;
  }

  boolean isStale() {
    return hasChanged || !stamps.equals(choice.stamps());
  }

  /** For a change that only the engine noticed. */
  void markChanged() {
    hasChanged = true;
  }

  @Override
  public void close() {
    whole.close();
  }
}
