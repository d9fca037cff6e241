package dev.heapql.cli.shell;

import static java.util.Objects.requireNonNull;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** {@code :tree}: the heaviest branches of the dominator tree, as far as one page can show them. */
final class DominatorTree {
  private static final int MOST_CHILDREN = 6;
  private static final int MOST_DEPTH = 8;
  private static final int MOST_ROWS = 40;

  /** The columns beside the names, with their gaps and a short bar. */
  private static final int WIDTH_OF_FIGURES = 32;

  private static final List<Column> COLUMNS =
      List.of(
          new Column("object", Column.Type.OBJECT),
          new Column("retained", Column.Type.BYTES),
          new Column("share", Column.Type.PERCENT));

  private final Workspace workspace;
  private final List<Pager.Line> lines = new ArrayList<>();
  private double total;

  /** An object, or the whole heap if that is null. */
  private static final class Node {
    final @Nullable HeapObject object;
    final long retained;
    final int depth;
    final List<Node> children = new ArrayList<>();
    long otherChildren;
    long otherBytes;

    Node(@Nullable HeapObject object, long retained, int depth) {
      this.object = object;
      this.retained = retained;
      this.depth = depth;
    }
  }

  DominatorTree(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Shows the tree under an object, or the top of the tree if there is none. */
  void show(@Nullable HeapObject top) {
    Node root = new Node(top, top == null ? 0 : retainedBy(top), 0);
    grow(root);
    if (top == null) {
      total = root.otherBytes + root.children.stream().mapToLong(child -> child.retained).sum();
    } else {
      total = root.retained;
      addLine("", root);
    }
    addChildren(root, "");
    workspace.pager().show(COLUMNS, lines.iterator(), List::of);
  }

  private long retainedBy(HeapObject object) {
    return workspace
        .ask("select o.@retained bytes from $it o", object)
        .toList()
        .get(0)
        .getLong("bytes");
  }

  /** Opens heavy nodes first, and shallow ones before deep ones, until the page is full. */
  private void grow(Node root) {
    PriorityQueue<Node> closed =
        new PriorityQueue<>(Comparator.comparingLong(node -> -node.retained / (node.depth + 1)));
    closed.add(root);
    int room = Math.min(MOST_ROWS, workspace.pager().pageSize()) - 1;
    while (room > 1 && !closed.isEmpty()) {
      Node node = closed.remove();
      open(node, Math.min(MOST_CHILDREN, room - 1));
      room -= node.children.size() + (node.otherChildren > 0 ? 1 : 0);
      node.children.stream().filter(child -> child.depth < MOST_DEPTH).forEach(closed::add);
    }
  }

  private void open(Node node, int mostChildren) {
    String from = node.object == null ? " from dominators() o" : " from dominated($it) o";
    String largest =
        "select o object, o.@retained bytes" + from + " order by bytes desc limit " + mostChildren;
    for (Row row : workspace.ask(largest, node.object)) {
      Node child = new Node(row.getObject("object"), row.getLong("bytes"), node.depth + 1);
      // Below the top, a child that is small beside its parent is noise.
      if (node.depth == 0 || node.children.isEmpty() || child.retained * 20 >= node.retained) {
        node.children.add(child);
      }
    }
    Row all =
        workspace
            .ask("select count(*) n, sum(o.@retained) bytes" + from, node.object)
            .toList()
            .get(0);
    node.otherChildren = all.getLong("n") - node.children.size();
    node.otherBytes =
        all.getLong("bytes") - node.children.stream().mapToLong(child -> child.retained).sum();
  }

  private void addChildren(Node node, String margin) {
    for (int i = 0; i < node.children.size(); i++) {
      boolean last = i == node.children.size() - 1 && node.otherChildren == 0;
      boolean atTop = node.object == null;
      addLine(atTop ? "" : margin + (last ? "└ " : "├ "), node.children.get(i));
      addChildren(node.children.get(i), atTop ? "" : margin + (last ? "  " : "│ "));
    }
    if (node.otherChildren > 0) {
      String label =
          (node.object == null ? "" : margin + "└ ")
              + "… "
              + Units.count(node.otherChildren, "other");
      lines.add(
          new Pager.Line(Arrays.asList(label, node.otherBytes, share(node.otherBytes)), null));
    }
  }

  private void addLine(String margin, Node node) {
    HeapObject object = requireNonNull(node.object);
    String name = Safe.line(Cells.isClass(object) ? Cells.identity(object) : object.className());
    int room = workspace.io().screen().width() - WIDTH_OF_FIGURES - margin.length();
    String label = margin + Widths.shorten(name, Math.max(12, room));
    lines.add(new Pager.Line(Arrays.asList(label, node.retained, share(node.retained)), object));
  }

  private double share(long bytes) {
    return total == 0 ? 0 : 100 * bytes / total;
  }
}
