package dev.heapql.model.collections;

import dev.heapql.model.HeapObjects;
import dev.heapql.model.NamedField;
import dev.heapql.model.Ref;
import dev.heapql.model.Texts;
import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.Members.Member;
import java.util.ArrayList;
import java.util.List;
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

  private record Range(Content map, Texts texts, List<Bound> bounds) implements Content {
    @Override
    public Cursor cursor() {
      return map.cursor().map(entry -> contains(entry) ? entry : null);
    }

    private boolean contains(Entry entry) {
      Object key = entry.key() instanceof Ref ref ? texts.value(ref.id()) : null;
      return bounds.stream().allMatch(bound -> bound.admits(key));
    }
  }

  static Recipe range(boolean descending) {
    return members -> {
      Texts texts = members.parts.snapshot.texts();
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
            boolean natural = comparator.reference(map.reference(id)) == HeapObjects.NONE;
            if (!bounds.stream().allMatch(bound -> natural && bound.key() != null)) {
              return Content.UNKNOWN;
            }
            Content range = bounds.isEmpty() ? whole : new Range(whole, texts, bounds);
            return descending || turned.number(id) != 0 ? Views.reversed(range) : range;
          });
    };
  }

  private static void addBound(List<Bound> bounds, Parts parts, int key, long inclusive, int sign) {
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
