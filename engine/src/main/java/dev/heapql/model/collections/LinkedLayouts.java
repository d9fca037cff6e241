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
  private static final int MAX_TREE_DEPTH = 128;

  private LinkedLayouts() {}

  /** Reads the entry in a node, or null if it has none. */
  interface NodeReader {
    @Nullable Entry read(InternalsReader reader, int node);
  }

  /** Traverses the nodes from the one that the collection refers to. */
  private interface Walk {
    IntSupplier from(InternalsReader reader, int node);
  }

  static Entry item(InternalsReader reader, int node) {
    return InternalsReader.element(reader.value.value(node));
  }

  /** Queues forbid null, so a node without an item is a dummy or has been taken. */
  static @Nullable Entry queuedItem(InternalsReader reader, int node) {
    int item = reader.value.reference(node);
    return item == NONE || item == node ? null : InternalsReader.element(new Ref(item));
  }

  /** A transfer queue also has nodes for the consumers that wait. */
  static LayoutFactory transferQueue() {
    return linked(
        "head",
        "",
        (reader, node) ->
            reader.objects.field("isData").isTrue(node) ? queuedItem(reader, node) : null,
        (reader, head) -> new Chain(head, reader.next::reference),
        "isData",
        "next");
  }

  /** A chain from its first node. The size is counted if its field is absent. */
  static LayoutFactory chain(String firstField, String sizeField, NodeReader nodeReader) {
    return linked(
        firstField,
        sizeField,
        nodeReader,
        (reader, first) -> new Chain(first, reader.next::reference),
        "next|mNext");
  }

  /** A circular list, one of whose nodes is a sentinel that holds nothing. */
  static LayoutFactory ring(String headerField, String sizeField) {
    return linked(
        headerField,
        sizeField,
        LinkedLayouts::item,
        (reader, header) -> afterHeader(header, reader.next),
        "next");
  }

  /** The lowest level of a skip list. Its header and markers lack a key, removed nodes a value. */
  static LayoutFactory skipList() {
    return linked(
        "head",
        "",
        (reader, node) ->
            reader.key.reference(node) == NONE || reader.value.reference(node) == NONE
                ? null
                : reader.entry(node),
        (reader, head) ->
            new Chain(reader.objects.field("node").reference(head), reader.next::reference),
        "key",
        "next");
  }

  /** The head of a concurrent deque may lag behind the nodes that were added before it. */
  static LayoutFactory concurrentDeque() {
    return linked(
        "head",
        "",
        LinkedLayouts::queuedItem,
        (reader, head) -> {
          int first = new Chain(head, reader.objects.field("prev")::reference).last();
          return new Chain(first, reader.next::reference);
        },
        "prev",
        "next");
  }

  static LayoutFactory tree() {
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
  private static LayoutFactory linked(
      String startField, String sizeField, NodeReader nodeReader, Walk walk, String... nodeFields) {
    return layoutFields -> {
      Member start = layoutFields.required(startField);
      Member size = layoutFields.optional(sizeField);
      layoutFields.requireInNodes(layoutFields.reader.value);
      for (String spellings : nodeFields) {
        layoutFields.requireInNodes(layoutFields.reader.objects.field(spellings.split("\\|", -1)));
      }
      return (CollectionLayout.Direct)
          id ->
              !size.isAtMost(id, start.reference(id) == NONE ? 0 : Integer.MAX_VALUE)
                  ? Content.UNKNOWN
                  : new NodeContent() {
                    @Override
                    IntSupplier walk() {
                      return walk.from(layoutFields.reader, start.reference(id));
                    }

                    @Override
                    @Nullable Entry entry(int node) {
                      return nodeReader.read(layoutFields.reader, node);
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

    InOrder(InternalsReader reader, int root) {
      this.left = reader.objects.field("left");
      this.right = reader.objects.field("right");
      this.parent = reader.objects.field("parent");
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
          node != NONE && pending.size() < MAX_TREE_DEPTH;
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
