package dev.heapql.query.types;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Latin1Slices;
import dev.heapql.model.text.StringSlicer;
import dev.heapql.model.text.Texts;
import dev.heapql.model.trace.Trace;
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
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How values compare, group and read as text. */
public final class Values {
  /** The key of null, which equals only null. */
  private static final Object NULL = Optional.empty();

  private static final int FEWEST_ROWS_SLICED = 16;

  private final Context context;
  private final Supplier<Snapshot> snapshot;
  private final Lazy<ClassDoubt> lostContent = new Lazy<>(this::lostContent);

  public Values(Context context, Supplier<Snapshot> snapshot) {
    this.context = context;
    this.snapshot = snapshot;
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

  /** The value of a String, box or enum, the name of a class, and anything else as it is. */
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
      return type == null ? ref : type.name();
    }
    return value instanceof HeapClass type ? type.name() : value;
  }

  /** The {@link #plain} values of a vector. Codes stay codes, which take little room to keep. */
  public Vector plain(Vector values) {
    if (values instanceof CodedVector coded && coded.hasFixedDictionary()) {
      return new CodedVector(coded.codes(), coded.dictionary().plain());
    }
    return values instanceof LongVector ? values : mapKeepingTexts(values, this::plain);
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
        && !type.equals(snapshot.get().classes().classClass());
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
    if (plain(value) instanceof Boolean unboxed) {
      return unboxed;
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
  public @Nullable String text(@Nullable Object value) {
    return value instanceof Ref ref ? textOf(ref.id()) : value == null ? null : show(value);
  }

  /** The text of an object. If it had one that the dump lacks, that raises a doubt. */
  public @Nullable String textOf(int id) {
    return textOf(id, Texts.MAX_CHARS);
  }

  /** The same, reading no more than so many characters of what may be long. */
  public @Nullable String textOf(int id, int most) {
    Texts texts = snapshot.get().texts();
    String text = texts.text(id, most);
    if (text == null && texts.isTextLost(id)) {
      doubtLostContent(id);
    }
    return text;
  }

  /** The value of a field. If the view hides it, that raises a doubt. */
  public @Nullable Object fieldOf(int id, Field field) {
    HeapObjects objects = context.objects();
    if (objects.isHidden(field)) {
      context.doubt(lostContent.get(), field.owner());
    }
    return objects.value(id, field);
  }

  /** Says that the answer needs the text or the elements of an object, which the dump lacks. */
  public void doubtLostContent(int id) {
    context.doubt(lostContent.get(), context.objects().classOf(id));
  }

  private ClassDoubt lostContent() {
    Doubt doubt = context.objects().contentState().doubt("the contents of %s, which count as null");
    return new ClassDoubt(doubt.cause(), doubt.remedy());
  }

  /** Any value as a table's cell would show it. */
  public String show(@Nullable Object value) {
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

  /** Whether two {@link #plain} values are of sorts that have an order between them. */
  public static boolean areOrdered(@Nullable Object a, @Nullable Object b) {
    return a != null && b != null && ValueSort.of(a) == ValueSort.of(b) && !isNaN(a) && !isNaN(b);
  }

  /** Whether a key is that of null. */
  static boolean isNull(Object key) {
    return key.equals(NULL);
  }

  /** A total order of {@link #plain} values. Those of different sorts go by sort. */
  public static int compare(Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    }
    if (a instanceof Long x && b instanceof Double y) {
      return Arithmetic.compare(x, y);
    }
    if (a instanceof Double x && b instanceof Long y) {
      return -Arithmetic.compare(y, x);
    }
    if (a instanceof Number x && b instanceof Number y) {
      // Adding zero turns -0.0 into 0.0.
      return Double.compare(x.doubleValue() + 0.0, y.doubleValue() + 0.0);
    }
    if (a instanceof String x && b instanceof String y) {
      return x.compareTo(y);
    }
    if (a instanceof Boolean x && b instanceof Boolean y) {
      return x.compareTo(y);
    }
    if (a instanceof Ref x && b instanceof Ref y) {
      return Integer.compare(x.id(), y.id());
    }
    if (a instanceof List<?> x && b instanceof List<?> y) {
      return Integer.compare(x.size(), y.size());
    }
    return ValueSort.of(a).compareTo(ValueSort.of(b));
  }

  private static boolean isNaN(Object value) {
    return value instanceof Double number && number.isNaN();
  }
}
