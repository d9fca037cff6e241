package dev.heapql.cli.mcp;

import java.util.Map;

/** Runs the calls of one agent, any number at once. */
final class ToolRunner implements AutoCloseable {
  private final ServerSettings settings;
  private final DumpPool pool;

  ToolRunner(ServerSettings settings) {
    this.settings = settings;
    this.pool = new DumpPool(settings);
  }

  /**
   * The work has a thread of its own, so that the reply is on time even if it cannot be stopped.
   */
  ToolReply call(AgentTool tool, Map<String, ?> arguments) {
    TimeLimit timeLimit = new TimeLimit(settings.timeLimit());
    ToolCall call = new ToolCall(settings, pool, new ToolArguments(arguments), timeLimit);
    Runnable work =
        () -> {
          try {
            call.run(tool);
          } finally {
            timeLimit.markWorkEnded();
          }
        };
    Thread worker = new Thread(work, "heapql-" + tool.name());
    worker.setDaemon(true);
    worker.start();
    timeLimit.await(call.reply());
    return call.reply();
  }

  @Override
  public void close() {
    pool.close();
  }
}
