package dev.heapql.cli.mcp;

import dev.heapql.Cancellation;
import dev.heapql.ErrorCode;
import dev.heapql.HeapObject;
import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.cli.run.Failure;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call of a tool: its arguments, its dump and its reply. */
final class ToolCall {
  private final ServerSettings settings;
  private final DumpPool pool;
  private final ToolArguments arguments;
  private final TimeLimit timeLimit;
  private final ToolReply reply = new ToolReply();
  private @Nullable PooledDump dump;

  ToolCall(ServerSettings settings, DumpPool pool, ToolArguments arguments, TimeLimit timeLimit) {
    this.settings = settings;
    this.pool = pool;
    this.arguments = arguments;
    this.timeLimit = timeLimit;
  }

  /** Runs the tool on this thread. Whatever goes wrong ends up in the reply. */
  void run(AgentTool tool) {
    try {
      arguments.checkFor(tool);
      tool.body().accept(this);
    } catch (RuntimeException | Error e) {
      if (dump != null
          && e instanceof HeapQlException error
          && error.code() == ErrorCode.DUMP_CHANGED) {
        dump.markChanged();
      }
      reply.fail(AgentAdvice.explain(e, settings));
    } finally {
      if (dump != null) {
        pool.release(dump);
      }
    }
  }

  ServerSettings settings() {
    return settings;
  }

  ToolArguments arguments() {
    return arguments;
  }

  ToolReply reply() {
    return reply;
  }

  Cancellation cancellation() {
    return timeLimit.cancellation();
  }

  /** The real path that an argument names, which is under a shared folder. */
  Optional<Path> path(ToolParameter parameter) {
    return arguments.text(parameter).map(settings.folders()::resolve);
  }

  /** The dump that the arguments name. If they name none, its heap has none. */
  PooledDump dump() {
    if (dump == null) {
      dump = pool.acquire(choice(), reply);
      timeLimit.follow(dump.progress());
    }
    return dump;
  }

  private DumpChoice choice() {
    DumpChoice choice =
        new DumpChoice(
            path(ToolParameter.DUMP),
            path(ToolParameter.MAPPING),
            path(ToolParameter.BASELINE),
            path(ToolParameter.BASELINE_MAPPING));
    if (choice.baselineMapping().isPresent() && choice.baseline().isEmpty()) {
      throw Failure.usage("the argument 'baseline_mapping' needs 'baseline'");
    }
    return choice;
  }

  /** Parses statements for the agent's session. */
  Query prepare(String text) {
    return dump().heap().prepare(text).with(cancellation());
  }

  Result query(String text) {
    return prepare(text).run();
  }

  /** Runs a query of a tool's own about {@code $it}, out of sight of the agent's variables. */
  Result ownQuery(String text, @Nullable HeapObject it) {
    return dump().heap().newSession().prepare(text).with(cancellation()).with("it", it).run();
  }
}
