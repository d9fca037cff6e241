package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.TextOutput;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Draws paths, or the rows of {@code references}, as one Graphviz graph with each object once. */
final class DotWriter implements RowWriter {
  private static final List<String> REFERENCE_COLUMNS = List.of("source", "field", "target");

  private final List<String> names;
  private final TextOutput out;
  private final Set<String> written = new HashSet<>();
  // Objects are keys, not addresses, because two dumps may use the same address.
  private final Map<HeapObject, String> nodes = new HashMap<>();

  DotWriter(List<Column> columns, TextOutput out) {
    this.names = columns.stream().map(Column::name).toList();
    this.out = out;
    out.println("digraph heap {");
    out.println("  node [shape=box, style=rounded, fontname=Helvetica, fontsize=11];");
    out.println("  edge [fontname=Helvetica, fontsize=10];");
  }

  static boolean canDraw(List<Column> columns) {
    return Cells.hasPath(columns)
        || columns.stream().map(Column::name).toList().containsAll(REFERENCE_COLUMNS);
  }

  @Override
  public void write(List<@Nullable Object> row) {
    for (Object value : row) {
      if (value instanceof HeapPath path) {
        draw(path);
      }
    }
    if (names.containsAll(REFERENCE_COLUMNS)
        && row.get(names.indexOf("source")) instanceof HeapObject source
        && row.get(names.indexOf("target")) instanceof HeapObject target) {
      String field = String.valueOf(row.get(names.indexOf("field")));
      once(node(source) + " -> " + node(target) + " [label=" + quote(field) + "]");
    }
  }

  @Override
  public void finish() {
    out.println("}");
  }

  private void draw(HeapPath path) {
    String previous = quote("root: " + path.origin());
    once(previous + " [shape=plaintext, label=" + quote(path.origin()) + "]");
    for (HeapPath.Step step : path.steps()) {
      String current = node(step.object());
      once(previous + " -> " + current + " [" + attributes(step) + "]");
      previous = current;
    }
    once(previous + " [style=\"rounded,filled\", fillcolor=mistyrose]");
  }

  private static String attributes(HeapPath.Step step) {
    return "label="
        + quote(step.foldedReference())
        + (step.strength().equals("STRONG") ? "" : ", style=dashed")
        + (step.suspect() ? ", color=red, fontcolor=red" : "");
  }

  private String node(HeapObject object) {
    String node = nodes.get(object);
    if (node == null) {
      node = "n" + nodes.size();
      nodes.put(object, node);
      out.println("  " + node + " [label=" + quote(object.identity()) + "];");
    }
    return node;
  }

  private void once(String statement) {
    if (written.add(statement)) {
      out.println("  " + statement + ";");
    }
  }

  private static String quote(String text) {
    String escaped =
        Safe.line(text).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    return '"' + escaped + '"';
  }
}
