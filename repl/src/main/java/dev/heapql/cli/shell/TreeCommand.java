package dev.heapql.cli.shell;

import static java.util.Objects.requireNonNull;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * {@code :tree}: the largest branches of the dominator tree, as far as one page can show them.
 * Siblings of one class share a row.
 */
final class TreeCommand {
  private static final int MOST_ROWS = 40;
  private static final int MOST_DEPTH = 12;

  /** What retains less than this share of the whole gets no row. */
  private static final double SMALLEST_SHARE = 0.002;

  /** The same for what is left beside the rows under a group. */
  private static final double SMALLEST_REST = 0.01;

  /** The columns beside the names, with their gaps and a short bar. */
  private static final int WIDTH_OF_FIGURES = 32;

  private static final int NARROWEST_NAME = 12;

  private static final String GROUPS =
      """
      select id, parent, name, count, retained, child_groups, child_bytes, object, %s native
      from dominator_tree(300%s)""";

  private static final String HEAP = "select sum(o.@retained) child_bytes from dominators() o";

  private static final List<Column> COLUMNS =
      List.of(
          new Column("object", Column.Type.OBJECT),
          new Column("retained", Column.Type.BYTES),
          new Column("share", Column.Type.PERCENT));

  private final Workspace workspace;
  private final List<Pager.Line> lines = new ArrayList<>();
  private double total;

  /** A group, or at depth 0 what stands above the first rows. */
  private static final class Node {
    final Row group;
    final @Nullable Node parent;
    final int depth;

    /** The largest first. The first few are shown. */
    final List<Node> children = new ArrayList<>();

    int shown;

    Node(Row group, @Nullable Node parent) {
      this.group = group;
      this.parent = parent;
      this.depth = parent == null ? 0 : parent.depth + 1;
    }

    long retained() {
      return group.getLong("retained");
    }

    long nativeBytes() {
      return group.getLong("native");
    }

    long bytesNotShown() {
      return group.getLong("child_bytes")
          - children.subList(0, shown).stream().mapToLong(Node::retained).sum();
    }

    /** A chain repeats the same bytes at each level, so depth counts against a row. */
    double weight() {
      return retained() / (double) depth;
    }
  }

  TreeCommand(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Shows the tree under an object, or the top of the tree if there is none. */
  void show(@Nullable HeapObject top) {
    Node root = read(top);
    total = root.group.getLong("child_bytes");
    choose(root, Math.min(MOST_ROWS, workspace.pager().pageSize()));
    addChildren(root, "");
    workspace.pager().show(COLUMNS, lines.iterator(), List::of);
  }

  private Node read(@Nullable HeapObject top) {
    String above = top == null ? HEAP : "select o.@retained child_bytes from $it o";
    Node root = new Node(workspace.query(above, top).toList().get(0), null);
    Map<Object, Node> byId = new HashMap<>();
    for (Row group :
        workspace.query(
            GROUPS.formatted(
                workspace.hasNativeBytes() ? "retained_native" : "0", top == null ? "" : ", $it"),
            top)) {
      Node parent = byId.getOrDefault(group.get("parent"), root);
      Node node = new Node(group, parent);
      parent.children.add(node);
      byId.put(group.getLong("id"), node);
    }
    return root;
  }

  /** Takes the groups that matter most, until the page is full. */
  private void choose(Node root, int rows) {
    PriorityQueue<Node> next =
        new PriorityQueue<>(Comparator.comparingDouble(Node::weight).reversed());
    offerNextChild(root, next);
    while (!next.isEmpty()) {
      Node node = next.remove();
      Node parent = requireNonNull(node.parent);
      parent.shown++;
      if (rowsUnder(root) > rows) {
        parent.shown--;
      } else {
        offerNextChild(parent, next);
        offerNextChild(node, next);
      }
    }
  }

  private void offerNextChild(Node node, PriorityQueue<Node> next) {
    if (node.shown < node.children.size()
        && node.depth < MOST_DEPTH
        && matters(node.children.get(node.shown).retained())) {
      next.add(node.children.get(node.shown));
    }
  }

  private int rowsUnder(Node node) {
    int own = node.shown + (hasRowForRest(node) ? 1 : 0);
    return own + node.children.subList(0, node.shown).stream().mapToInt(this::rowsUnder).sum();
  }

  private boolean hasRowForRest(Node node) {
    return node.shown > 0 && node.bytesNotShown() >= total * SMALLEST_REST;
  }

  private boolean matters(long bytes) {
    return bytes >= total * SMALLEST_SHARE;
  }

  private void addChildren(Node node, String margin) {
    boolean isAtTop = node.depth == 0;
    for (int i = 0; i < node.shown; i++) {
      boolean last = i == node.shown - 1 && !hasRowForRest(node);
      addLine(isAtTop ? "" : margin + (last ? "└ " : "├ "), node.children.get(i));
      addChildren(node.children.get(i), isAtTop ? "" : margin + (last ? "  " : "│ "));
    }
    if (hasRowForRest(node)) {
      String label =
          isAtTop
              ? "… smaller classes"
              : margin + "└ … " + more(node.group.getLong("child_groups") - node.shown);
      add(label, node.bytesNotShown(), null);
    }
  }

  private static String more(long classes) {
    return NumberFormats.count(classes) + (classes == 1 ? " more class" : " more classes");
  }

  private void addLine(String margin, Node node) {
    long count = node.group.getLong("count");
    String start = margin + (count == 1 ? "" : NumberFormats.count(count) + " × ");
    String name = Safe.line(requireNonNull(node.group.getString("name")));
    String end =
        node.nativeBytes() == 0
            ? ""
            : " (+ " + NumberFormats.bytes((double) node.nativeBytes()) + " native)";
    int room = workspace.io().screen().width() - WIDTH_OF_FIGURES - start.length() - end.length();
    add(
        start + Widths.shorten(name, Math.max(NARROWEST_NAME, room)) + end,
        node.retained(),
        node.group.getObject("object"));
  }

  private void add(String label, long bytes, @Nullable HeapObject object) {
    double share = total == 0 ? 0 : 100 * bytes / total;
    lines.add(new Pager.Line(Arrays.asList(label, bytes, share), object));
  }
}
