package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Collections that are one chain or tree of nodes. */
final class LinkedLayouts {
  /** A balanced tree with as many nodes as a dump can have is not half so deep. */
  private static final int DEEPEST_TREE = 128;

  private LinkedLayouts() {}

  /** Reads the entry in a node, or null if it has none. */
  interface NodeReader {
    @Nullable Entry read(InternalsReader parts, int node);
  }

  /** Finds the way through the nodes from the one that the collection refers to. */
  private interface Walk {
    IntSupplier from(InternalsReader parts, int node);
  }

  static Entry item(InternalsReader parts, int node) {
    return InternalsReader.element(parts.value.value(node));
  }

  /** Queues forbid null, so a node without an item is a dummy or has been taken. */
  static @Nullable Entry queuedItem(InternalsReader parts, int node) {
    int item = parts.value.reference(node);
    return item == NONE || item == node ? null : InternalsReader.element(new Ref(item));
  }

  /** A transfer queue also has nodes for the consumers that wait. */
  static Recipe transferQueue() {
    return linked(
        "head",
        "",
        (parts, node) ->
            parts.objects.field("isData").isTrue(node) ? queuedItem(parts, node) : null,
        (parts, head) -> new Chain(head, parts.next::reference),
        "isData",
        "next");
  }

  /** A chain from its first node. The size is counted if its field is absent. */
  static Recipe chain(String firstField, String sizeField, NodeReader reader) {
    return linked(
        firstField,
        sizeField,
        reader,
        (parts, first) -> new Chain(first, parts.next::reference),
        "next|mNext");
  }

  /** A ring of nodes, one of which is a header that holds nothing. */
  static Recipe ring(String headerField, String sizeField) {
    return linked(
        headerField,
        sizeField,
        LinkedLayouts::item,
        (parts, header) -> afterHeader(header, parts.next),
        "next");
  }

  /** The lowest level of a skip list. Its header and markers lack a key, removed nodes a value. */
  static Recipe skipList() {
    return linked(
        "head",
        "",
        (parts, node) ->
            parts.key.reference(node) == NONE || parts.value.reference(node) == NONE
                ? null
                : parts.entry(node),
        (parts, head) ->
            new Chain(parts.objects.field("node").reference(head), parts.next::reference),
        "key",
        "next");
  }

  /** The head of a concurrent deque may lag behind the nodes that were added before it. */
  static Recipe concurrentDeque() {
    return linked(
        "head",
        "",
        LinkedLayouts::queuedItem,
        (parts, head) -> {
          int first = new Chain(head, parts.objects.field("prev")::reference).last();
          return new Chain(first, parts.next::reference);
        },
        "prev",
        "next");
  }

  static Recipe tree() {
    return linked(
        "root", "size", InternalsReader::entry, InOrder::new, "key", "left", "right", "parent");
  }

  static IntSupplier afterHeader(int header, NamedField next) {
    Chain ring = new Chain(header, next::reference);
    ring.getAsInt();
    return ring;
  }

  /**
   * @param nodeFields those that a node needs besides its value, spelt as for {@link LayoutFields}
   */
  private static Recipe linked(
      String startField, String sizeField, NodeReader reader, Walk walk, String... nodeFields) {
    return members -> {
      Member start = members.required(startField);
      Member size = members.optional(sizeField);
      members.requireInNodes(members.parts.value);
      for (String spellings : nodeFields) {
        members.requireInNodes(members.parts.objects.field(spellings.split("\\|", -1)));
      }
      return (CollectionLayout.Direct)
          id ->
              !size.isAtMost(id, start.reference(id) == NONE ? 0 : Integer.MAX_VALUE)
                  ? Content.UNKNOWN
                  : new NodeContent() {
                    @Override
                    IntSupplier walk() {
                      return walk.from(members.parts, start.reference(id));
                    }

                    @Override
                    @Nullable Entry entry(int node) {
                      return reader.read(members.parts, node);
                    }

                    @Override
                    public long size() {
                      return size.exists() ? size.number(id) : cursor().count();
                    }
                  };
    };
  }

  /** Walks a binary tree. It enters a node only from its parent, so damage cannot make it loop. */
  private static final class InOrder implements IntSupplier {
    private final NamedField left;
    private final NamedField right;
    private final NamedField parent;
    private final IntArrayList pending = new IntArrayList();
    private final int root;
    private int supplied;

    InOrder(InternalsReader parts, int root) {
      this.left = parts.objects.field("left");
      this.right = parts.objects.field("right");
      this.parent = parts.objects.field("parent");
      this.root = root;
      descend(root);
    }

    @Override
    public int getAsInt() {
      if (pending.isEmpty()) {
        return NONE;
      }
      Job.checkpoint(++supplied);
      int node = pending.popInt();
      if (right.reference(node) != left.reference(node)) {
        descend(child(node, right));
      }
      return node;
    }

    private void descend(int from) {
      for (int node = from;
          node != NONE && pending.size() < DEEPEST_TREE;
          node = child(node, left)) {
        pending.push(node);
      }
    }

    private int child(int node, NamedField side) {
      int child = side.reference(node);
      return child != root && parent.reference(child) == node ? child : NONE;
    }
  }
}
