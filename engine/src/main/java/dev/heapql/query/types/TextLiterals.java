package dev.heapql.query.types;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.values.Composite;
import dev.heapql.query.context.Context;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The texts that a query compares an expression with. Dumps do not record the types of fields, so
 * each is read as whatever type of value the expression turns out to give.
 */
public final class TextLiterals {
  private final List<String> texts;
  private final Context context;
  private final Span span;

  /** For each format that has been met: the texts that it reads, by the keys of their values. */
  private final Map<LiteralFormat, Map<Object, String>> parsed = new ConcurrentHashMap<>();

  /** Whether a value was met that may print as any text. */
  private volatile boolean hasMetAnyText;

  /**
   * What a value stands for, its plain form, and the format of the texts that can be compared with
   * it.
   */
  private record Typed(Object content, Object plain, LiteralFormat format) {}

  public TextLiterals(List<String> texts, Context context, Span span) {
    this.texts = texts;
    this.context = context;
    this.span = span;
  }

  /** Refuses a text that no value of an expression can be, where that is known before any row. */
  public void check(Type type) {
    if (type.kind() == Type.Kind.TIME) {
      texts.forEach(this::requireTime);
    }
    if (!type.mayBeObject() || type.candidates().isUnlimited()) {
      return;
    }
    List<HeapClass> sample = type.candidates().sample();
    for (String text : texts) {
      boolean mayFit = sample.stream().anyMatch(owner -> refusing(owner, text) == null);
      if (mayFit || type.candidates().isOpen()) {
        continue;
      }
      List<HeapClass> all = type.candidates().list(context.snapshot());
      if (all.stream().allMatch(owner -> refusing(owner, text) != null)) {
        throw notAValue(text, requireNonNull(refusing(all.get(0), text)));
      }
    }
  }

  /** Whether the texts have to be read as values before they are compared with this one. */
  public boolean appliesTo(@Nullable Object value) {
    return value instanceof Ref
        ? context.values().types().hasValue(value)
        : Times.isTime(value)
            || value instanceof UUID
            || (value instanceof Composite && !Detached.isObject(value));
  }

  /**
   * The key of a value that they {@linkplain #appliesTo apply to}: the text that it equals, if any.
   *
   * @param onComparable takes what the value stands for, if a text can spell that
   */
  Object keyOf(Object value, Consumer<Object> onComparable) {
    Typed typed = typed(value);
    Object key = context.values().key(typed == null ? null : typed.plain(), false);
    if (typed == null) {
      return key;
    }
    String equal = parsedAs(typed.format()).get(key);
    boolean goesByText = typed.format() == LiteralFormat.NONE || hasUsersText(value);
    if (goesByText) {
      hasMetAnyText = true;
    }
    if (equal == null && goesByText) {
      String text = context.values().text(value);
      equal = text != null && texts.contains(text) ? text : null;
    }
    // A text that is no such value has a doubt of its own.
    if (!(typed.plain() instanceof Ref)) {
      onComparable.accept(typed.content());
    }
    return equal != null ? equal : key;
  }

  /**
   * The plain value of the only text, to be ordered against a value that it applies to.
   *
   * @throws QueryError if it is no value of that type
   */
  public Object beside(Object value) {
    Typed typed = typed(value);
    if (typed == null) {
      return texts.get(0);
    }
    return onlyValueAs(typed.format()).orElseThrow(() -> notAValue(texts.get(0), typed.format()));
  }

  /** As {@link #beside}, with null in place of the error. */
  public @Nullable Object spelledAs(Object example) {
    Typed typed = typed(example);
    return typed == null ? null : onlyValueAs(typed.format()).orElse(null);
  }

  private Optional<Object> onlyValueAs(LiteralFormat format) {
    Iterator<Object> values = parsedAs(format).keySet().iterator();
    return values.hasNext() ? Optional.of(values.next()) : Optional.empty();
  }

  /** The doubt about a text that none of the values that were met could be. */
  Optional<Doubt> doubt() {
    return parsed.keySet().stream()
        .filter(format -> !hasMetAnyText)
        .min(Comparator.naturalOrder())
        .flatMap(
            format ->
                texts.stream()
                    .filter(text -> parsed.keySet().stream().allMatch(met -> !reads(met, text)))
                    .findFirst()
                    .map(text -> new Doubt(format.problemWith(text), format.hint())));
  }

  private boolean reads(LiteralFormat format, String text) {
    return format.parse(text, context) != null;
  }

  private Map<Object, String> parsedAs(LiteralFormat format) {
    Map<Object, String> known = parsed.get(format);
    return known != null ? known : parsed.computeIfAbsent(format, this::parseAll);
  }

  private Map<Object, String> parseAll(LiteralFormat format) {
    Map<Object, String> byKey = new HashMap<>();
    for (String text : texts) {
      Object value = format.parse(text, context);
      if (value != null) {
        byKey.putIfAbsent(context.values().key(value, false), text);
      }
    }
    return byKey;
  }

  private @Nullable Typed typed(Object value) {
    Values values = context.values();
    HeapClass type = value instanceof Ref ref ? context.objects().classOf(ref.id()) : null;
    Object content = value instanceof Ref ref ? values.types().contentOf(ref) : value;
    if (content == null) {
      return null;
    }
    Object plain = values.plainOfContent(content);
    return new Typed(
        content, plain, LiteralFormat.of(content instanceof Ref ? plain : content, type));
  }

  /** The format of a class whose objects cannot be this text; null if they may. */
  private @Nullable LiteralFormat refusing(HeapClass type, String text) {
    ValueTypes types = context.values().types();
    if (!types.hasValue(type) || types.hasUsersText(type) || context.objects().count(type) == 0) {
      return null;
    }
    // What one Optional holds says nothing of the others, so only the class may decide.
    LiteralFormat format = LiteralFormat.of("", type);
    if (types.jdkValueOf(type).isPresent()) {
      Typed example = typed(new Ref(context.objects().firstOf(type)));
      format = example == null ? LiteralFormat.TEXT : example.format();
    }
    return format.parse(text, context) == null ? format : null;
  }

  private boolean hasUsersText(Object value) {
    return value instanceof Ref ref
        && context.values().types().hasUsersText(context.objects().classOf(ref.id()));
  }

  private void requireTime(String text) {
    if (!reads(LiteralFormat.LOCAL, text) && !reads(LiteralFormat.TIME_OF_DAY, text)) {
      throw notAValue(text, LiteralFormat.LOCAL);
    }
  }

  private QueryError notAValue(String text, LiteralFormat format) {
    return new QueryError(ErrorCode.TYPE_MISMATCH, span, format.problemWith(text), format.hint());
  }
}
