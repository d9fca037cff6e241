package dev.heapql.model.collections;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the collections that extensions declare. A declaration may not suit every state of its
 * class, so where entries must be searched for, neither they nor the size count unless they agree.
 */
final class CustomShapes {
  /** Smaller collections are counted again each time, so that millions of them take no memory. */
  private static final int FEWEST_TO_MEMOIZE = 256;

  private final LayoutFields layoutFields;
  private final InternalsReader reader;
  private final CustomLayout declared;
  private final List<Member> fields;
  private final Map<Integer, Boolean> addsUp = new ConcurrentHashMap<>();

  private CustomShapes(CustomLayout declared, LayoutFields layoutFields) {
    this.layoutFields = layoutFields;
    this.reader = layoutFields.reader;
    this.declared = declared;
    this.fields = declared.fields().stream().map(layoutFields::required).toList();
  }

  static LayoutFactory of(CustomLayout declared) {
    return layoutFields -> new CustomShapes(declared, layoutFields).layOut();
  }

  private CollectionLayout layOut() {
    List<String> names = declared.fields();
    return switch (declared.shape()) {
      case ARRAY -> inArray(ArrayLayouts.prefix(names.get(0), names.get(1)));
      case RING -> inArray(ArrayLayouts.ring(names.get(0), names.get(1), names.get(2)));
      case CHAIN, BUCKETS -> inNodes(requireNonNull(declared.node()));
      case PARALLEL_ARRAYS, OPEN_ADDRESSING -> (CollectionLayout.Direct) this::inTwoArrays;
      case WRAPPER -> around(Views.wrapper(names.get(0)), declared.kind() == Containers.Kind.MAP);
      case KEYS -> around(Views.keys(names.get(0)), /* needsMap= */ true);
    };
  }

  private CollectionLayout.Direct inArray(LayoutFactory factory) {
    CollectionLayout.Direct layout = (CollectionLayout.Direct) factory.layOut(layoutFields);
    return id -> {
      Content content = layout.read(id);
      return isLost(fields.get(0).reference(id)) ? Content.sizeOnly(content.size()) : content;
    };
  }

  /** A list read as a map would have null keys, and a map read as a list would lose its keys. */
  private Views.View around(LayoutFactory factory, boolean needsMap) {
    Views.View view = (Views.View) factory.layOut(layoutFields);
    return (id, contents) ->
        isMap(fields.get(0).reference(id)) == needsMap ? view.show(id, contents) : Content.UNKNOWN;
  }

  private boolean isMap(int id) {
    return id != HeapObjects.NONE
        && Containers.of(reader.snapshot).kindOf(reader.objects.classOf(id)) == Containers.Kind.MAP;
  }

  private Content inTwoArrays(int id) {
    int keys = fields.get(0).reference(id);
    int values = fields.get(1).reference(id);
    int capacity = Math.min(reader.length(keys), reader.length(values));
    if (!size().isAtMost(id, capacity)) {
      return Content.UNKNOWN;
    }
    int size = (int) size().number(id);
    if (isLost(keys) || isLost(values)) {
      return Content.sizeOnly(size);
    }
    IntFunction<@Nullable Entry> cells =
        slot -> entry(reader.objects.element(keys, slot), reader.objects.element(values, slot));
    if (declared.shape() == CustomLayout.Shape.PARALLEL_ARRAYS) {
      return new SlotLayouts.Cells(size, size, capacity, 1, cells);
    }
    // Tables of primitive keys and objects mark vacancy by the value, so that 0 can be a key.
    int marks = reader.tableLength(keys) == 0 && reader.tableLength(values) > 0 ? values : keys;
    IntFunction<@Nullable Entry> occupied =
        slot -> isVacant(reader.objects.element(marks, slot)) ? null : cells.apply(slot);
    return checked(id, new SlotLayouts.Cells(size, capacity, capacity, 1, occupied));
  }

  private CollectionLayout.Direct inNodes(CustomLayout.Node node) {
    NamedField next = reader.objects.field(node.next());
    NamedField key = reader.objects.field(node.key());
    NamedField value = reader.objects.field(node.value());
    List<HeapClass> nodeClasses = reader.snapshot.classes().named(node.className());
    for (HeapClass type : nodeClasses) {
      layoutFields.require(
          next.isIn(type) && value.isIn(type) && (node.key().isEmpty() || key.isIn(type)));
    }
    return id -> {
      // The class of the nodes need not be loaded while there are none.
      if (!size().isAtMost(id, nodeClasses.isEmpty() ? 0 : Integer.MAX_VALUE)) {
        return Content.UNKNOWN;
      }
      return checked(
          id,
          new NodeContent() {
            @Override
            IntSupplier walk() {
              return nodesFrom(fields.get(0).reference(id), next);
            }

            @Override
            Entry entry(int node) {
              return new Entry(key.value(node), value.value(node));
            }

            @Override
            public Entry inNode(int node) {
              return entry(node);
            }

            @Override
            public long size() {
              return CustomShapes.this.size().number(id);
            }
          });
    };
  }

  private IntSupplier nodesFrom(int start, NamedField next) {
    return declared.shape() == CustomLayout.Shape.CHAIN
        ? new Chain(start, next::reference)
        : Buckets.concat(
            reader,
            reader.tableLength(start),
            bucket -> new Chain(reader.objects.referenceAt(start, bucket), next::reference));
  }

  private Content checked(int id, Content content) {
    Boolean isWhole = addsUp.get(id);
    if (isWhole == null) {
      long count = content.cursor().count();
      isWhole = count == content.size();
      if (Math.max(count, reader.length(fields.get(0).reference(id))) >= FEWEST_TO_MEMOIZE) {
        addsUp.put(id, isWhole);
      }
    }
    return isWhole ? content : Content.UNKNOWN;
  }

  private Member size() {
    return fields.get(fields.size() - 1);
  }

  private Entry entry(@Nullable Object key, @Nullable Object value) {
    return new Entry(declared.kind() == Containers.Kind.MAP ? key : null, value);
  }

  /** Whether a tool has stripped the array of its elements. */
  private boolean isLost(int array) {
    return reader.isArray(array) && !reader.objects.hasElements(array);
  }

  private static boolean isVacant(@Nullable Object mark) {
    return mark == null || (mark instanceof Number number && number.doubleValue() == 0);
  }
}
