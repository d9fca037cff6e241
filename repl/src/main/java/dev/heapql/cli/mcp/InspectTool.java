package dev.heapql.cli.mcp;

import dev.heapql.HeapObject;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.inspect.ObjectOverview;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Quoted;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tool {@code inspect}: what the shell's {@code :inspect} shows. */
final class InspectTool {
  private static final int LONGEST_TEXT = 2_000;

  private final ToolCall call;
  private final ToolReply reply;
  private final HeapObject object;
  private final ObjectOverview overview;

  /** What stands for the object in a query. */
  private final String name;

  private InspectTool(ToolCall call, HeapObject object) {
    this.call = call;
    this.reply = call.reply();
    this.object = object;
    this.overview = new ObjectOverview(object, query -> call.ownQuery(query, object));
    this.name = Quoted.objectAt(object.address());
  }

  static void run(ToolCall call) {
    int maxRows = call.arguments().maxRows();
    new InspectTool(call, find(call)).show(maxRows);
  }

  private static HeapObject find(ToolCall call) {
    String typed = call.arguments().text(ToolParameter.OBJECT).orElseThrow().strip();
    Result result = call.query(ObjectOverview.queryFor(typed));
    List<Row> rows;
    try (Stream<Row> all = result.stream()) {
      rows = all.limit(2).toList();
    }
    Optional<HeapObject> found = rows.stream().findFirst().flatMap(ObjectOverview::subjectOf);
    if (found.isEmpty()) {
      call.reply().addRemarks(result);
      throw Failure.usage(
          typed + " gives no object", "Give an address such as 0x7f3a10, or a query of objects.");
    }
    if (rows.size() > 1) {
      call.reply().note("that is several objects, and this is the first");
    }
    return found.get();
  }

  private void show(int maxRows) {
    reply.block(facts());
    overview.path().ifPresent(this::showPath);
    new BoundedTable(
            overview.memberColumns(),
            overview.members().map(ObjectOverview.Member::cells),
            maxRows,
            reply)
        .write("The query " + overview.membersQuery(name) + " has them all.");
    if (!call.settings().showsSecrets()) {
      reply.note("text is hidden, and fields and elements that hold numbers show as null");
    }
    reply.remark(
        "next: ",
        "query 'histogram(retained(%1$s))' for what it retains, or 'all paths to %1$s' for every holder."
            .formatted(name));
  }

  private List<String> facts() {
    List<String> lines = new ArrayList<>(List.of(Safe.line(object.identity())));
    overview
        .text()
        .ifPresent(text -> lines.add("value: " + Safe.line(ToolReply.clip(text, LONGEST_TEXT))));
    overview.facts().forEach((label, text) -> lines.add(label + ": " + text));
    overview
        .classesOfContent(Screen.NONE.width())
        .forEach((label, classes) -> classes.forEach(line -> lines.add(label + ": " + line)));
    return lines;
  }

  private void showPath(Result path) {
    new BoundedTable(path.columns(), path.toList().stream().map(Cells::of), 1, reply).write("");
    reply.addRemarks(path);
  }
}
