package dev.heapql.cli.mcp;

import dev.heapql.cli.run.Failure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps the most recently used dumps open. One that a call is reading stays open in any case. */
final class DumpPool implements AutoCloseable {
  private static final int MOST_OPEN = 4;

  private final ServerSettings settings;

  /** The least recently used first. */
  private final Map<DumpChoice, PooledDump> open = new LinkedHashMap<>();

  /** A dump is here once for each call that is reading it. */
  private final List<PooledDump> inUse = new ArrayList<>();

  private final Set<DumpChoice> closedWithNames = new HashSet<>();
  private boolean closed;

  DumpPool(ServerSettings settings) {
    this.settings = settings;
  }

  /** Opens the dump if need be, and tells the reply what that means. It must be released. */
  synchronized PooledDump acquire(DumpChoice choice, ToolReply reply) {
    if (closed) {
      throw Failure.usage("the server is shutting down");
    }
    PooledDump dump = open.get(choice);
    if (dump != null && dump.isStale()) {
      evict(choice);
      reply.note("the files have changed, and were opened again; earlier addresses do not apply");
      dump = null;
    }
    if (dump == null) {
      dump = new PooledDump(choice, settings);
    }
    if (closedWithNames.remove(choice)) {
      reply.note("the dump was closed meanwhile, so what 'let' and 'define' named is gone");
    }
    open.remove(choice);
    open.put(choice, dump);
    inUse.add(dump);
    return dump;
  }

  synchronized void release(PooledDump dump) {
    inUse.remove(dump);
    for (DumpChoice choice : List.copyOf(open.keySet())) {
      if (open.size() > MOST_OPEN && !inUse.contains(open.get(choice))) {
        evict(choice);
      }
    }
  }

  private void evict(DumpChoice choice) {
    try (PooledDump dump = open.remove(choice)) {
      if (dump != null && dump.hasNames()) {
        closedWithNames.add(choice);
      }
    }
  }

  /** Stops all queries too. */
  @Override
  public synchronized void close() {
    closed = true;
    List.copyOf(open.keySet()).forEach(this::evict);
  }
}
