package dev.heapql.query.types;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Latin1Slices;
import dev.heapql.model.text.StringSlicer;
import dev.heapql.model.text.Texts;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.values.Composite;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.TextVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What values stand for: as plain values, as keys and as text. */
public final class Values {
  /** The key of null, which equals only null. */
  private static final Object NULL = Optional.empty();

  private static final int FEWEST_ROWS_SLICED = 16;

  private final Context context;
  private final Supplier<Snapshot> snapshot;
  private final Lazy<ClassDoubt> lostContent = new Lazy<>(this::lostContent);

  private volatile @Nullable Lazy<ValueTypes> types;

  public Values(Context context, Supplier<Snapshot> snapshot) {
    this.context = context;
    this.snapshot = snapshot;
  }

  /** Whether {@link #useRules} has been called, as it must be before any object is read. */
  public boolean hasRules() {
    return types != null;
  }

  /** Sets the rules by which objects are read from now on. */
  public void useRules(ValueRules rules) {
    types = new Lazy<>(() -> new ValueTypes(context, rules));
  }

  public ValueTypes types() {
    return requireNonNull(types).get();
  }

  /** Turns any Java number into a Long or a Double, and an enum or a character into a String. */
  public static @Nullable Object fromJava(@Nullable Object value) {
    if (value instanceof Number number && !(value instanceof Long || value instanceof Double)) {
      boolean whole = value instanceof Integer || value instanceof Short || value instanceof Byte;
      return whole ? (Object) number.longValue() : fromDigits(number);
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    return value instanceof Character ? value.toString() : value;
  }

  /** Going by its digits keeps 0.1f at 0.1, and a whole number exact beyond 2^53. */
  private static Object fromDigits(Number number) {
    if (number instanceof Float) {
      return Double.valueOf(number.toString());
    }
    try {
      return new BigDecimal(number.toString()).longValueExact();
    } catch (ArithmeticException | NumberFormatException noLong) {
      return number.doubleValue();
    }
  }

  /** The id of an object or class; {@link HeapObjects#NONE} for any other value. */
  public static int id(@Nullable Object value) {
    if (value instanceof Ref ref) {
      return ref.id();
    }
    return value instanceof HeapClass type ? type.objectId() : HeapObjects.NONE;
  }

  /**
   * The value of a String, box, enum or {@linkplain ValueTypes value type}, the name of a class,
   * and anything else as it is. An object gives null if it is empty, as an Optional may be, or if
   * its value cannot be read.
   */
  public @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Ref ref) {
      Object content = snapshot.get().texts().value(ref.id());
      if (content != null) {
        return content;
      }
      if (snapshot.get().texts().isValueLost(ref.id())) {
        doubtLostContent(ref.id());
      }
      HeapClass type = snapshot.get().objects().asClass(ref.id());
      if (type != null) {
        return type.name();
      }
      Object held = types().hasValue(ref) ? types().contentOf(ref) : ref;
      return held == null || ref.equals(held) ? held : plainOfContent(held);
    }
    return value instanceof HeapClass type ? type.name() : value;
  }

  /** The plain form of what {@link ValueTypes#contentOf} gave. */
  Object plainOfContent(Object content) {
    boolean isOwnValue = content instanceof Ref && types().hasValue(content);
    return PlainValues.of(isOwnValue ? content : requireNonNull(plain(content)));
  }

  /** The {@link #plain} values of a vector. Codes stay codes, which take little room to keep. */
  public Vector plain(Vector values) {
    if (values instanceof CodedVector coded && coded.hasFixedDictionary()) {
      return new CodedVector(coded.codes(), coded.dictionary().plain());
    }
    return values instanceof LongVector ? values : mapKeepingTexts(values, this::plain);
  }

  /**
   * The keys by which values of a type are grouped. What a collection holds goes by identity, but
   * for the {@linkplain ValueTypes value types}.
   */
  public Vector keys(Vector values, Type type) {
    if (type.byIdentity() && type.kind() == Type.Kind.ANY && mayHaveValueTypes(values)) {
      return values.map(value -> key(value, !types().hasValue(value)));
    }
    return keys(values, type.byIdentity());
  }

  private boolean mayHaveValueTypes(Vector values) {
    int[] ids = CodedVector.idsIn(values);
    if (ids == null) {
      return context.hasDump() && !(values instanceof LongVector);
    }
    HeapObjects objects = snapshot.get().objects();
    ValueTypes known = types();
    return Arrays.stream(ids)
        .anyMatch(id -> id != HeapObjects.NONE && known.hasValue(objects.classOf(id)));
  }

  /** The {@link #key} of each value of a vector, with null for null. */
  public Vector keys(Vector values, boolean byIdentity) {
    if (values instanceof LongVector || (byIdentity && CodedVector.idsIn(values) != null)) {
      return values;
    }
    return mapKeepingTexts(values, value -> key(value, byIdentity));
  }

  /**
   * Applies a function that gives a text or a String as its text. Those that are slices of the dump
   * are left there, and are not given to it.
   */
  public Vector mapKeepingTexts(Vector values, Function<Object, @Nullable Object> function) {
    Latin1Slices slices = slicesOf(values);
    if (slices == null) {
      return values.map(function);
    }
    return TextVector.of(
        slices, row -> values.isNull(row) ? null : function.apply(requireNonNull(values.get(row))));
  }

  /** The characters of the texts in a vector, if it seems to be of texts or Strings. */
  private @Nullable Latin1Slices slicesOf(Vector values) {
    if (values instanceof TextVector texts) {
      return texts.slices();
    }
    int[] ids = CodedVector.idsIn(values);
    if (ids == null || ids.length < FEWEST_ROWS_SLICED) {
      return null;
    }
    StringSlicer slicer = StringSlicer.of(snapshot.get());
    int first =
        Arrays.stream(ids)
            .filter(id -> id != HeapObjects.NONE)
            .findFirst()
            .orElse(HeapObjects.NONE);
    return slicer.isString(first) ? slicer.slice(ids) : null;
  }

  /** Whether each object of a class is its own {@link #plain} value, and equals only itself. */
  public boolean isComparedByAddress(HeapClass type) {
    Texts.Form form = snapshot.get().texts().formOf(type);
    return form != Texts.Form.STRING
        && form != Texts.Form.BOX
        && form != Texts.Form.ENUM
        && !type.equals(snapshot.get().classes().classClass())
        && !types().hasValue(type);
  }

  /** Whether the objects of a class have a {@link #textOf text}. */
  public boolean hasText(HeapClass type) {
    return snapshot.get().texts().formOf(type) != Texts.Form.OTHER || types().hasText(type);
  }

  /** The {@link #key} of a value that does not go by identity, as a vector has it. */
  public @Nullable Object keyOrNull(@Nullable Object value) {
    Object key = key(value, false);
    return isNull(key) ? null : key;
  }

  /** Something whose {@code equals} is the language's {@code =}. */
  public Object key(@Nullable Object value, boolean byIdentity) {
    if (byIdentity && (value instanceof Ref || value instanceof HeapClass)) {
      return value instanceof HeapClass type && type.objectId() != HeapObjects.NONE
          ? new Ref(type.objectId())
          : value;
    }
    Object plain = plain(value);
    if (plain instanceof Double number
        && number == (double) number.longValue()
        && number < 0x1p63) {
      return number.longValue();
    }
    if (plain instanceof BigDecimal number) {
      return Decimals.key(number);
    }
    if (plain instanceof LocalDateTime time) {
      return Times.key(time);
    }
    if (plain instanceof List<?> list && !list.isEmpty()) {
      return list.stream().map(item -> key(item, byIdentity)).toList();
    }
    return plain == null ? NULL : plain;
  }

  /** Whether both are text, and it takes no decoding to tell that they differ. */
  boolean isPlainlyOtherText(Object value, String text) {
    return value instanceof Ref ref && snapshot.get().texts().isStringOfOtherLength(ref.id(), text);
  }

  /** What sort of value this is, for a message that must not quote the heap. */
  public String describeType(Object value) {
    return value instanceof Ref ref
        ? "a " + snapshot.get().objects().classOf(ref.id()).name()
        : Type.ofValue(value).kind().description();
  }

  /** Null is false. So is a value that is no condition, which raises a doubt. */
  public boolean isTrue(@Nullable Object value) {
    if (value instanceof Boolean truth) {
      return truth;
    }
    if (value == null) {
      return false;
    }
    Object plain = plain(value);
    if (plain == null || plain instanceof Boolean) {
      return Boolean.TRUE.equals(plain);
    }
    context.doubt(
        new Doubt(
            "a condition was " + describeType(value) + ", which counts as false",
            "Compare it with something, or read one of its fields."));
    return false;
  }

  /** Whether each value {@link #isTrue}. */
  public BooleanVector truthOf(Vector values) {
    if (values instanceof BooleanVector truth) {
      return truth;
    }
    boolean[] truth = new boolean[values.size()];
    for (int row = 0; row < truth.length; row++) {
      truth[row] = isTrue(values.get(row));
    }
    return new BooleanVector(truth);
  }

  /** The text to match or search in: null for an object that has none. */
  public @Nullable String searchedText(@Nullable Object value) {
    Detached.doubtIfObject(value, context);
    return value instanceof Ref ref && types().hasValue(ref)
        ? types().searchedTextOf(ref)
        : text(value);
  }

  /** The text of any value: null for an object that has none. */
  public @Nullable String text(@Nullable Object value) {
    if (value instanceof Ref ref) {
      return textOf(ref.id());
    }
    return value == null || Detached.isObject(value) ? null : show(value);
  }

  /** The text of an object. If it had one that the dump lacks, that raises a doubt. */
  public @Nullable String textOf(int id) {
    return textOf(id, Texts.MAX_CHARS);
  }

  /** The same, reading no more than so many characters of what may be long. */
  public @Nullable String textOf(int id, int most) {
    Texts texts = snapshot.get().texts();
    String text = texts.text(id, most);
    if (text != null) {
      doubtIfAbridged(id);
      return text;
    }
    if (texts.isTextLost(id)) {
      doubtLostContent(id);
      return null;
    }
    String whole = types().hasText(context.objects().classOf(id)) ? types().textOf(id) : null;
    return whole == null || whole.length() <= most ? whole : whole.substring(0, most);
  }

  /** The value of a field. If the view hides it or a copy lacks it, that raises a doubt. */
  public @Nullable Object fieldOf(int id, Field field) {
    HeapObjects objects = context.objects();
    if (objects.isHidden(id, field)) {
      context.doubt(lostContent.get(), field.owner());
      Nesting.markIncomplete();
    }
    return objects.value(id, field);
  }

  /** Says that the answer needs an object's text, if that is a thread's name with parts missing. */
  public void doubtIfAbridged(int id) {
    if (snapshot.get().texts().hasAbridgedName(id)) {
      context.doubt(ContentState.REDACTED.doubt("parts of the names of threads"));
    }
  }

  /** Says that the answer needs the text or the elements of an object, which the dump lacks. */
  public void doubtLostContent(int id) {
    context.doubt(lostContent.get(), context.objects().classOf(id));
    Nesting.markIncomplete();
  }

  private ClassDoubt lostContent() {
    Doubt doubt = context.objects().contentState().doubt("the contents of %s, which count as null");
    return new ClassDoubt(doubt.code(), doubt.cause(), doubt.remedy());
  }

  /** Any value as a table's cell would show it. */
  public String show(@Nullable Object value) {
    if (value instanceof Ref ref && types().hasText(context.objects().classOf(ref.id()))) {
      String text = types().textOf(ref.id());
      return text != null ? text : context.objects().describe(ref.id());
    }
    Object plain = plain(value);
    if (plain instanceof Ref ref) {
      return snapshot.get().objects().describe(ref.id());
    }
    if (plain instanceof List<?> list) {
      return list.stream().map(this::show).collect(Collectors.joining(", ", "[", "]"));
    }
    if (plain instanceof Trace trace) {
      return trace.steps().stream()
          .skip(1)
          .map(Trace.Step::reference)
          .reduce(trace.origin(), (a, b) -> a + " → " + b);
    }
    return String.valueOf(plain);
  }

  /** Whether a {@link #plain} value has an order that means something, as an address does not. */
  public boolean hasOrder(Object plain) {
    if (plain instanceof Ref ref) {
      // A String whose content is lost has a doubt of its own.
      return snapshot.get().texts().isValueLost(ref.id());
    }
    return !(plain instanceof Composite composite)
        || (composite.hasOrder()
            && composite.parts().stream().allMatch(part -> part == null || hasOrder(part)));
  }

  /** Whether a key is that of null. */
  static boolean isNull(Object key) {
    return key instanceof Optional;
  }
}
