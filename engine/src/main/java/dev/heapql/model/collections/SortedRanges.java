package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Views of a range of a sorted map. No comparator can be run, so a range with bounds can be read
 * only if its keys are strings or boxes in their natural order.
 */
final class SortedRanges {
  private SortedRanges() {}

  /** One end of a range. The sign is that of comparing a key inside the range to this one. */
  private record Bound(@Nullable Object key, boolean inclusive, int sign) {
    boolean admits(@Nullable Object other) {
      int order = Integer.signum(compare(other, key));
      return order == sign || (order == 0 && inclusive);
    }
  }

  private record Range(Content map, InternalsReader reader, List<Bound> bounds) implements Content {
    @Override
    public EntryCursor cursor() {
      return map.cursor().map(entry -> contains(entry) ? entry : null);
    }

    @Override
    public Optional<Supplier<EntryCursor>> nodes() {
      return map.nodes()
          .map(cursors -> () -> cursors.get().map(node -> containsNode(node) ? node : null));
    }

    private boolean containsNode(Entry node) {
      return node.value() instanceof Ref ref && contains(reader.entry(ref.id()));
    }

    private boolean contains(Entry entry) {
      // The elements of a set have no key.
      Object sortedBy = entry.key() == null ? entry.value() : entry.key();
      Object key = sortedBy instanceof Ref ref ? reader.snapshot.texts().value(ref.id()) : null;
      return bounds.stream().allMatch(bound -> bound.admits(key));
    }
  }

  static LayoutFactory range(boolean descending) {
    return layoutFields -> {
      NamedField comparator = layoutFields.reader.objects.field("comparator");
      Member map = layoutFields.required("m");
      Member low = layoutFields.required("lo");
      Member high = layoutFields.required("hi");
      Member lowInclusive = layoutFields.required("loInclusive");
      Member highInclusive = layoutFields.required("hiInclusive");
      Member isDescending = layoutFields.optionalFlag("isDescending");
      return Views.view(
          map,
          (id, whole) -> {
            List<Bound> bounds = new ArrayList<>();
            addBound(bounds, layoutFields.reader, low.reference(id), lowInclusive.number(id), 1);
            addBound(bounds, layoutFields.reader, high.reference(id), highInclusive.number(id), -1);
            int sorted = map.reference(id);
            boolean natural =
                comparator.isIn(sorted) && comparator.reference(sorted) == HeapObjects.NONE;
            Content range = within(whole, layoutFields.reader, bounds, natural);
            boolean backwards = descending || isDescending.number(id) != 0;
            return backwards && range != Content.UNKNOWN ? Views.reversed(range) : range;
          });
    };
  }

  /** A range of a reversed view: from its head, inclusive, down to its tail. */
  static LayoutFactory reversedRange() {
    return layoutFields -> {
      InternalsReader reader = layoutFields.reader;
      NamedField comparator = reader.objects.field("cmp", "comp");
      Object reverseOrder =
          reader.objects.staticValue("java.util.Collections$ReverseComparator", "REVERSE_ORDER");
      Member outer = layoutFields.required("this$0");
      Member head = layoutFields.required("head");
      Member tail = layoutFields.required("tail");
      return Views.view(
          outer,
          (id, whole) -> {
            List<Bound> bounds = new ArrayList<>();
            addBound(bounds, reader, head.reference(id), 1, -1);
            addBound(bounds, reader, tail.reference(id), 0, 1);
            boolean natural =
                reverseOrder != null && reverseOrder.equals(comparator.value(outer.reference(id)));
            return within(whole, reader, bounds, natural);
          });
    };
  }

  private static Content within(
      Content whole, InternalsReader reader, List<Bound> bounds, boolean natural) {
    if (!bounds.stream().allMatch(bound -> natural && bound.key() != null)) {
      return Content.UNKNOWN;
    }
    return bounds.isEmpty() ? whole : new Range(whole, reader, bounds);
  }

  private static void addBound(
      List<Bound> bounds, InternalsReader reader, int key, long inclusive, int sign) {
    if (key != HeapObjects.NONE) {
      Texts texts = reader.snapshot.texts();
      // A redacted copy may have the text of a bound, and lack that of the keys.
      boolean isUseless =
          texts.formOf(reader.objects.classOf(key)) == Texts.Form.ENUM
              || reader.snapshot.lacksSecrets();
      bounds.add(new Bound(isUseless ? null : texts.value(key), inclusive != 0, sign));
    }
  }

  private static int compare(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Long a && right instanceof Long b) {
      return a.compareTo(b);
    }
    if (left instanceof Double a && right instanceof Double b) {
      return a.compareTo(b);
    }
    return String.valueOf(left).compareTo(String.valueOf(right));
  }
}
