package dev.heapql.cli.shell;

import static java.util.Objects.requireNonNull;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.Row;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** {@code :tree}: the largest branches of the dominator tree, as far as one page can show them. */
final class TreeCommand {
  private static final int MOST_CHILDREN = 6;
  private static final int MOST_DEPTH = 8;
  private static final int MOST_ROWS = 40;

  /** The columns beside the names, with their gaps and a short bar. */
  private static final int WIDTH_OF_FIGURES = 32;

  private static final String SIZE_OF_HEAP = "select sum(o.@retained) bytes from dominators() o";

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
    boolean hasOtherChildren;

    Node(@Nullable HeapObject object, long retained, int depth) {
      this.object = object;
      this.retained = retained;
      this.depth = depth;
    }

    long bytesOfOtherChildren() {
      long own = object == null ? 0 : object.shallowSize();
      return retained - own - children.stream().mapToLong(child -> child.retained).sum();
    }
  }

  TreeCommand(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Shows the tree under an object, or the top of the tree if there is none. */
  void show(@Nullable HeapObject top) {
    String size = top == null ? SIZE_OF_HEAP : "select o.@retained bytes from $it o";
    Node root = new Node(top, workspace.query(size, top).toList().get(0).getLong("bytes"), 0);
    total = root.retained;
    grow(root);
    if (top != null) {
      addLine("", root);
    }
    addChildren(root, "");
    workspace.pager().show(COLUMNS, lines.iterator(), List::of);
  }

  /** Expands large nodes first, and shallow ones before deep ones, until the page is full. */
  private void grow(Node root) {
    PriorityQueue<Node> closed =
        new PriorityQueue<>(Comparator.comparingLong(node -> -node.retained / (node.depth + 1)));
    closed.add(root);
    int rowsLeft = Math.min(MOST_ROWS, workspace.pager().pageSize()) - 1;
    while (rowsLeft > 1 && !closed.isEmpty()) {
      Node node = closed.remove();
      open(node, Math.min(MOST_CHILDREN, rowsLeft - 1));
      rowsLeft -= node.children.size() + (node.hasOtherChildren ? 1 : 0);
      node.children.stream().filter(child -> child.depth < MOST_DEPTH).forEach(closed::add);
    }
  }

  private void open(Node node, int mostChildren) {
    String largestFirst = node.object == null ? "dominators()" : "dominated($it)";
    String query =
        "select o object, o.@retained bytes from "
            + largestFirst
            + " o limit "
            + (mostChildren + 1);
    for (Row row : workspace.query(query, node.object)) {
      Node child = new Node(row.getObject("object"), row.getLong("bytes"), node.depth + 1);
      // Below the top, a child that is small beside its parent is noise.
      boolean matters =
          node.depth == 0 || node.children.isEmpty() || child.retained * 20 >= node.retained;
      if (matters && node.children.size() < mostChildren) {
        node.children.add(child);
      } else {
        node.hasOtherChildren = true;
      }
    }
  }

  private void addChildren(Node node, String margin) {
    for (int i = 0; i < node.children.size(); i++) {
      boolean last = i == node.children.size() - 1 && !node.hasOtherChildren;
      boolean atTop = node.object == null;
      addLine(atTop ? "" : margin + (last ? "└ " : "├ "), node.children.get(i));
      addChildren(node.children.get(i), atTop ? "" : margin + (last ? "  " : "│ "));
    }
    if (node.hasOtherChildren) {
      String label = (node.object == null ? "" : margin + "└ ") + "… others";
      long bytes = node.bytesOfOtherChildren();
      lines.add(new Pager.Line(Arrays.asList(label, bytes, share(bytes)), null));
    }
  }

  private void addLine(String margin, Node node) {
    HeapObject object = requireNonNull(node.object);
    String name = Safe.line(object.isClass() ? object.identity() : object.className());
    int rowsLeft = workspace.io().screen().width() - WIDTH_OF_FIGURES - margin.length();
    String label = margin + Widths.shorten(name, Math.max(12, rowsLeft));
    lines.add(new Pager.Line(Arrays.asList(label, node.retained, share(node.retained)), object));
  }

  private double share(long bytes) {
    return total == 0 ? 0 : 100 * bytes / total;
  }
}
