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

  private record Range(Content map, InternalsReader parts, List<Bound> bounds) implements Content {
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
      return node.value() instanceof Ref ref && contains(parts.entry(ref.id()));
    }

    private boolean contains(Entry entry) {
      // The elements of a set have no key.
      Object sortedBy = entry.key() == null ? entry.value() : entry.key();
      Object key = sortedBy instanceof Ref ref ? parts.snapshot.texts().value(ref.id()) : null;
      return bounds.stream().allMatch(bound -> bound.admits(key));
    }
  }

  static Recipe range(boolean descending) {
    return members -> {
      NamedField comparator = members.parts.objects.field("comparator");
      Member map = members.required("m");
      Member low = members.required("lo");
      Member high = members.required("hi");
      Member lowInclusive = members.required("loInclusive");
      Member highInclusive = members.required("hiInclusive");
      Member turned = members.optional("isDescending");
      return Views.view(
          map,
          (id, whole) -> {
            List<Bound> bounds = new ArrayList<>();
            addBound(bounds, members.parts, low.reference(id), lowInclusive.number(id), 1);
            addBound(bounds, members.parts, high.reference(id), highInclusive.number(id), -1);
            int sorted = map.reference(id);
            boolean natural =
                comparator.isIn(sorted) && comparator.reference(sorted) == HeapObjects.NONE;
            Content range = within(whole, members.parts, bounds, natural);
            boolean backwards = descending || turned.number(id) != 0;
            return backwards && range != Content.UNKNOWN ? Views.reversed(range) : range;
          });
    };
  }

  /** A range of a reversed view: from its head, inclusive, down to its tail. */
  static Recipe reversedRange() {
    return members -> {
      InternalsReader parts = members.parts;
      NamedField comparator = parts.objects.field("cmp", "comp");
      Object reverseOrder =
          parts.objects.staticValue("java.util.Collections$ReverseComparator", "REVERSE_ORDER");
      Member outer = members.required("this$0");
      Member head = members.required("head");
      Member tail = members.required("tail");
      return Views.view(
          outer,
          (id, whole) -> {
            List<Bound> bounds = new ArrayList<>();
            addBound(bounds, parts, head.reference(id), 1, -1);
            addBound(bounds, parts, tail.reference(id), 0, 1);
            boolean natural =
                reverseOrder != null && reverseOrder.equals(comparator.value(outer.reference(id)));
            return within(whole, parts, bounds, natural);
          });
    };
  }

  private static Content within(
      Content whole, InternalsReader parts, List<Bound> bounds, boolean natural) {
    if (!bounds.stream().allMatch(bound -> natural && bound.key() != null)) {
      return Content.UNKNOWN;
    }
    return bounds.isEmpty() ? whole : new Range(whole, parts, bounds);
  }

  private static void addBound(
      List<Bound> bounds, InternalsReader parts, int key, long inclusive, int sign) {
    if (key != HeapObjects.NONE) {
      Texts texts = parts.snapshot.texts();
      boolean constant = texts.formOf(parts.objects.classOf(key)) == Texts.Form.ENUM;
      bounds.add(new Bound(constant ? null : texts.value(key), inclusive != 0, sign));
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
