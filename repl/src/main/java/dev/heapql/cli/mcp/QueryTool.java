package dev.heapql.cli.mcp;

import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.stream.Stream;

/** The tools {@code query} and {@code findings}. */
final class QueryTool {
  private static final String MORE_ROWS =
      "Narrow or aggregate the query, or page through it with 'limit N offset M'.";

  private final ToolCall call;
  private final ToolReply reply;
  private final int maxRows;

  private QueryTool(ToolCall call) {
    this.call = call;
    this.reply = call.reply();
    this.maxRows = call.arguments().maxRows();
  }

  static void run(ToolCall call) {
    new QueryTool(call).runAll(call.arguments().text(ToolParameter.QUERY).orElseThrow());
  }

  static void runFindings(ToolCall call) {
    Result findings = call.query("findings()");
    new QueryTool(call).showRows(findings, "The query 'findings() offset N' gives the rest.");
    call.reply().addRemarks(findings);
    call.reply()
        .remark(
            "next: ",
            "run a finding's query, or inspect its object. If none explains the problem,"
                + " suspects(), histogram() and stacks() show what the heap has.");
  }

  private void runAll(String text) {
    List<Query> statements = call.prepare(text).statements();
    if (statements.isEmpty()) {
      throw Failure.usage("the query has no statement");
    }
    for (int done = 0; done < statements.size() && !reply.isError(); done++) {
      if (reply.room() == 0) {
        int left = statements.size() - done;
        reply.fail("the reply is full, with " + Units.count(left, "statement") + " not run");
      } else {
        show(statements.get(done));
      }
    }
  }

  private void show(Query statement) {
    Result result = Runner.resultOf(statement);
    switch (result.kind()) {
      case ROWS -> showRows(result, MORE_ROWS);
      case PLAN -> reply.block(result.stream().map(QueryTool::lineOfPlan).toList());
      case DEFINITION -> {
        call.dump().markHasNames();
        reply.remark("defined: ", statement.text());
      }
      case ASSERTION_PASSED -> reply.remark("assertion holds: ", result.message());
      case ASSERTION_UNDECIDED -> reply.remark("assertion undecided: ", result.message());
      case ASSERTION_FAILED -> {
        reply.remark("assertion failed: ", result.message());
        showRows(result, MORE_ROWS);
      }
    }
    reply.addRemarks(result);
  }

  private void showRows(Result result, String howToSeeMore) {
    try (Stream<Row> rows = result.stream()) {
      new BoundedTable(result.columns(), rows.map(Cells::of), maxRows, reply).write(howToSeeMore);
    }
  }

  private static String lineOfPlan(Row row) {
    return Safe.lines(String.valueOf(row.get(0)));
  }
}
