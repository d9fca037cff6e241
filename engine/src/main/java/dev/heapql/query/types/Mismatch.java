package dev.heapql.query.types;

import static java.util.stream.Collectors.joining;

import dev.heapql.grammar.Span;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.query.context.Context;
import dev.heapql.work.Doubt;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Notices a test whose two sides never had values of one sort, such as {@code customer = "Ada"}.
 * That is a doubt and no error: dumps do not record the types of fields, so in another dump the
 * field may hold a String. Any number of threads may use it.
 */
public final class Mismatch {
  private static final int MOST_FIELDS_SUGGESTED = 3;

  private final Context context;
  private final Span test;
  private final Set<ValueSort> leftSorts = ConcurrentHashMap.newKeySet();
  private final Set<ValueSort> rightSorts = ConcurrentHashMap.newKeySet();

  /** The lowest id among the objects seen, so that the message does not depend on timing. */
  private final AtomicInteger example = new AtomicInteger(Integer.MAX_VALUE);

  /** Once this is set, which is usually at the first row, there is nothing more to record. */
  private volatile boolean hasFit;

  public Mismatch(Context context, Span test) {
    this.context = context;
    this.test = test;
    context.doubt(this, this::doubt);
  }

  /** Takes a {@link Values#key} or plain value of the left side, and gives it back. */
  public Object left(Object key) {
    return hasFit ? key : see(key, leftSorts);
  }

  /** The same for the right side. */
  public Object right(Object key) {
    return hasFit ? key : see(key, rightSorts);
  }

  private Object see(Object key, Set<ValueSort> sorts) {
    if (Values.isNull(key) || hasOwnDoubt(key)) {
      return key;
    }
    if (key instanceof Ref ref && ref.id() < example.get()) {
      example.accumulateAndGet(ref.id(), Math::min);
    }
    ValueSort sort = ValueSort.of(key);
    if (!sorts.contains(sort) && sorts.add(sort) && !Collections.disjoint(leftSorts, rightSorts)) {
      hasFit = true;
    }
    return key;
  }

  /** A String whose content is lost looks like an object, but is not the query's fault. */
  private boolean hasOwnDoubt(Object key) {
    return key instanceof Ref ref
        && context.snapshot().texts().value(ref.id()) == null
        && context.snapshot().texts().isValueLost(ref.id());
  }

  private Optional<Doubt> doubt() {
    if (hasFit || leftSorts.isEmpty() || rightSorts.isEmpty()) {
      return Optional.empty();
    }
    String cause =
        "'%s' only ever tested %s against %s"
            .formatted(test.text(), describe(leftSorts), describe(rightSorts));
    return Optional.of(new Doubt(cause, remedy()));
  }

  private String describe(Set<ValueSort> sorts) {
    return sorts.stream()
        .sorted()
        .map(
            sort -> sort == ValueSort.OBJECT && hasExample() ? describeExample() : sort.description)
        .collect(joining(" or "));
  }

  private boolean hasExample() {
    return example.get() != Integer.MAX_VALUE;
  }

  private String describeExample() {
    return "an object (" + context.objects().classOf(example.get()).name() + ")";
  }

  private String remedy() {
    if (isBetween(ValueSort.NUMBER, ValueSort.CONDITION)) {
      return "Compare a number with a number: the field of an AtomicBoolean holds 0 or 1.";
    }
    if (isBetween(ValueSort.INSTANT, ValueSort.LOCAL_TIME)) {
      return "date(x) gives the day of an instant, and at_zone(x, zone) its local time.";
    }
    if (isBetween(ValueSort.NUMBER, ValueSort.INSTANT)
        || isBetween(ValueSort.NUMBER, ValueSort.LOCAL_TIME)) {
      return Times.HOW_TO_COMPARE;
    }
    if (isBetween(ValueSort.TEXT, ValueSort.UNIQUE_ID)) {
      return "To compare it with a String, add .text to it.";
    }
    if (!hasExample()
        && (leftSorts.contains(ValueSort.OBJECT) || rightSorts.contains(ValueSort.OBJECT))) {
      return Detached.REMEDY;
    }
    if (!hasExample()) {
      return "Text goes in quotes, and numbers do not; to_text and to_number convert.";
    }
    HeapClass type = context.objects().classOf(example.get());
    if (isBetween(ValueSort.OBJECT, ValueSort.TEXT) && context.values().hasText(type)) {
      return "To test its text, add .text to it.";
    }
    if (Containers.of(context.snapshot()).kindOf(type) != Containers.Kind.NONE) {
      return "Test its .size, or look among its elements with 'in'.";
    }
    List<String> fields = fieldsThatWouldFit(example.get());
    return fields.isEmpty()
        ? "Test one of the object's fields."
        : "Test one of the object's fields: add ." + String.join(" or .", fields) + " to it.";
  }

  private boolean isBetween(ValueSort one, ValueSort other) {
    return (leftSorts.contains(one) && rightSorts.contains(other))
        || (leftSorts.contains(other) && rightSorts.contains(one));
  }

  private List<String> fieldsThatWouldFit(int object) {
    Set<ValueSort> wanted = leftSorts.contains(ValueSort.OBJECT) ? rightSorts : leftSorts;
    return context.objects().classOf(object).fields().stream()
        .filter(
            field ->
                plainValue(object, field).map(ValueSort::of).filter(wanted::contains).isPresent())
        .map(Field::name)
        .limit(MOST_FIELDS_SUGGESTED)
        .toList();
  }

  /** Unlike {@link Values#plain}, it raises no doubt of its own. */
  private Optional<Object> plainValue(int object, Field field) {
    HeapObjects objects = context.objects();
    Texts texts = context.snapshot().texts();
    Object value = objects.hasInstanceFields(object) ? objects.value(object, field) : null;
    return Optional.ofNullable(value instanceof Ref ref ? texts.value(ref.id()) : value);
  }
}
