package dev.heapql.query.types;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.model.values.JdkValue;
import dev.heapql.model.values.UnreadableValue;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The classes whose objects stand for a value or have a text, beyond Strings, boxes and enums. A
 * rule comes first, then what {@link JdkValue} reads, and then the components of a record.
 */
public final class ValueTypes {
  private static final ClassDoubt MISFIT =
      new ClassDoubt(
          "the value of a %s cannot be read from its fields, and counts as null",
          "Read the fields themselves, or say how with 'define value on Class = …'.");
  private static final ClassDoubt TOO_LARGE =
      new ClassDoubt(
          "the value of a %s holds itself or too many others, and counts as null",
          "Use some of its fields, or its .@address.");

  /** How the objects of one class are read. */
  private record Reading(
      ValueRules.@Nullable Rule value,
      ValueRules.@Nullable Rule text,
      @Nullable JdkValue jdk,
      boolean isRecord) {
    static final Reading NONE = new Reading(null, null, null, false);

    boolean hasValue() {
      return value != null || jdk != null || isRecord;
    }
  }

  private final Context context;
  private final Records records;
  private final PerClass<Reading> readings;

  ValueTypes(Context context, ValueRules rules) {
    this.context = context;
    this.records = new Records(context);
    this.readings = context.snapshot().classes().table(type -> readingOf(type, rules));
  }

  /** Whether the objects of a class are compared by a value that is read here. */
  public boolean hasValue(HeapClass type) {
    return readings.of(type).hasValue();
  }

  public boolean hasValue(@Nullable Object value) {
    return value instanceof Ref ref && readingOf(ref.id()).hasValue();
  }

  /** Whether the objects of a class have a text that is read here. */
  public boolean hasText(HeapClass type) {
    return hasValue(type) || readings.of(type).text() != null;
  }

  /** Whether a class is compared only by its components, as a record is unless a rule says more. */
  public boolean isPlainRecord(HeapClass type) {
    return readings.of(type).isRecord() && readings.of(type).value() == null;
  }

  /** The JDK's type that decides a class's value, if one does. */
  public Optional<JdkValue> jdkValueOf(HeapClass type) {
    Reading reading = readings.of(type);
    return reading.value() != null ? Optional.empty() : Optional.ofNullable(reading.jdk());
  }

  /** Whether a user has said how a class reads, so that any text may be that of one of them. */
  boolean hasUsersText(HeapClass type) {
    ValueRules.Rule text = readings.of(type).text();
    return text != null && !text.isBuiltIn();
  }

  /**
   * What an object stands for: a Java value such as a ZonedDateTime, or an object that has no value
   * here, which may be itself. Null if it is empty, or with a doubt if it cannot be read.
   */
  public @Nullable Object contentOf(Ref object) {
    Object held = heldBy(object);
    if (held instanceof Ref ref && isPlainRecord(context.objects().classOf(ref.id()))) {
      return Nesting.read(() -> records.keyOf(ref.id()), () -> tooLarge(ref.id()));
    }
    return held;
  }

  /** The same, except that a record stays an object. */
  public @Nullable Object heldBy(Ref object) {
    int id = object.id();
    Reading reading = readingOf(id);
    ValueRules.Rule rule = reading.value();
    if (rule != null) {
      return Nesting.read(() -> followed(rule.body().apply(id), id), () -> tooLarge(id));
    }
    return reading.jdk() != null ? read(reading.jdk(), id) : object;
  }

  /** The text of an object whose class {@link #hasText}. Null if that cannot be read. */
  @Nullable String textOf(int id) {
    Reading reading = readingOf(id);
    if (reading.text() == null && reading.value() == null && reading.jdk() != null) {
      return Objects.toString(read(reading.jdk(), id), null);
    }
    return Nesting.read(() -> composeText(reading, id), () -> "…");
  }

  /** The text to search in. That of an {@code Optional<String>} is the String's. */
  @Nullable String searchedTextOf(Ref object) {
    Reading reading = readingOf(object.id());
    Object content = reading.value() != null && reading.text() != null ? heldBy(object) : object;
    boolean wrapsText =
        content instanceof String || (content instanceof Ref && !object.equals(content));
    return wrapsText ? context.values().text(content) : textOf(object.id());
  }

  private @Nullable String composeText(Reading reading, int id) {
    if (reading.text() == null && reading.isRecord()) {
      return records.textOf(id);
    }
    ValueRules.Rule rule = reading.text() != null ? reading.text() : reading.value();
    Object result = requireNonNull(rule).body().apply(id);
    return result == null || result.equals(new Ref(id)) ? null : context.values().show(result);
  }

  /** A rule that gives the object itself makes it go by identity. */
  private @Nullable Object followed(@Nullable Object result, int id) {
    return result instanceof Ref held && held.id() != id ? heldBy(held) : result;
  }

  private @Nullable Object read(JdkValue type, int id) {
    try {
      return type.read(context.snapshot(), id);
    } catch (UnreadableValue e) {
      if (e.isContentLost()) {
        context.values().doubtLostContent(id);
        return null;
      }
      return unknown(MISFIT, id);
    }
  }

  private @Nullable Object tooLarge(int id) {
    return unknown(TOO_LARGE, id);
  }

  private @Nullable Object unknown(ClassDoubt doubt, int id) {
    context.doubt(doubt, context.objects().classOf(id));
    Nesting.markIncomplete();
    return null;
  }

  private Reading readingOf(int id) {
    return readings.of(context.objects().classOf(id));
  }

  private Reading readingOf(HeapClass type, ValueRules rules) {
    Snapshot snapshot = context.snapshot();
    if (type.isArray()
        || snapshot.texts().formOf(type) != Texts.Form.OTHER
        || type.equals(snapshot.classes().classClass())) {
      return Reading.NONE;
    }
    return new Reading(
        rules.find(type, ValueRules.VALUE),
        rules.find(type, ValueRules.TEXT),
        JdkValue.of(type).orElse(null),
        Records.isRecord(type));
  }
}
