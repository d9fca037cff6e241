package dev.heapql.query.types;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Latin1Slices;
import dev.heapql.model.text.Texts;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.TextVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Doubt;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One test for equality in a query. It makes the keys that are compared, and raises a doubt if what
 * its two sides held shows that the test cannot mean what it says. Any number of threads may use
 * it.
 */
public final class Equality {
  /** More texts than this are computed from the rows, and are no list of enum constants. */
  private static final int MOST_WORDS = 64;

  /** In place of the key of a String that is known to differ from what it is compared with. */
  private static final Object OTHER_TEXT = new Object();

  private final Context context;
  private final Span test;
  private final Mismatch sorts;
  private final Side left = new Side();
  private final Side right = new Side();

  /** Whether both sides are known to be objects, whose classes then cannot make it doubtful. */
  private boolean isBetweenObjects;

  private boolean meansObjects;

  public Equality(Context context, Span test) {
    this.context = context;
    this.test = test;
    this.sorts = new Mismatch(context, test);
    context.doubt(this, this::doubtAboutConstants);
  }

  /** A test between expressions of these types. A source's own object is meant as that object. */
  public static Equality between(Type left, Type right, Context context, Span test) {
    Equality equality = new Equality(context, test);
    equality.isBetweenObjects = left.kind() == Type.Kind.OBJECT && right.kind() == Type.Kind.OBJECT;
    equality.meansObjects =
        (right.mayBeObject() && mayBeOwnValueType(left, context))
            || (left.mayBeObject() && mayBeOwnValueType(right, context));
    return equality;
  }

  /** Beside a source of other classes, an Optional can only be meant as what it holds. */
  private static boolean mayBeOwnValueType(Type type, Context context) {
    Candidates classes = type.candidates();
    return type.kind() == Type.Kind.OBJECT
        && (!classes.isSampleComplete()
            || classes.sample().stream()
                .anyMatch(owner -> context.values().types().hasValue(owner)));
  }

  /** Whether objects of the {@linkplain ValueTypes value types} equal only themselves here. */
  public boolean meansObjects() {
    return meansObjects;
  }

  public Side left() {
    return left;
  }

  public Side right() {
    return right;
  }

  /** Dumps do not record the types of fields, so often only the rows tell which enum is meant. */
  private Optional<Doubt> doubtAboutConstants() {
    Side ofEnums = left.enums.isEmpty() ? right : left;
    Side other = left.enums.isEmpty() ? left : right;
    if (ofEnums.enums.isEmpty() || left.hasOtherText || right.hasOtherText) {
      return Optional.empty();
    }
    Set<String> constants = ofEnums.names();
    Set<String> sought = other.names();
    if (constants.isEmpty() || sought.isEmpty() || !Collections.disjoint(constants, sought)) {
      return Optional.empty();
    }
    String near =
        other.words.stream()
            .min(String::compareTo)
            .map(word -> NearMatches.hint(word, constants))
            .orElse("");
    ClassDoubt doubt =
        new ClassDoubt(
            "what is sought is no constant of %s",
            near.isEmpty() ? "Name one of its constants." : near);
    Doubt about = doubt.about(ofEnums.enumClasses());
    return Optional.of(
        new Doubt(about.code(), "in '" + test.text() + "', " + about.cause(), about.remedy()));
  }

  /** Makes the keys of one side, and records what that has held. */
  public final class Side {
    final Set<HeapClass> enums = ConcurrentHashMap.newKeySet();

    /** The texts that the query gave or computed. */
    final Set<String> words = ConcurrentHashMap.newKeySet();

    /** Whether it held a String of the heap, or too many words. */
    volatile boolean hasOtherText;

    private @Nullable TextLiterals literals;

    /** Says that the other side has these constants, which may spell values of this side's type. */
    public void compareWith(List<String> texts, Type type, Span span) {
      if (!texts.isEmpty() && (type.mayBeObject() || type.kind() == Type.Kind.TIME)) {
        TextLiterals given = new TextLiterals(texts, context, span);
        given.check(type);
        context.doubt(
            given, () -> hasOtherText || !enums.isEmpty() ? Optional.empty() : given.doubt());
        literals = given;
      }
    }

    /** The {@link Values#key} of a value, or the other side's text that spells it. */
    public Object key(@Nullable Object value, boolean byIdentity) {
      see(value);
      if (value != null && literals != null && literals.appliesTo(value)) {
        return seeSortOf(literals.keyOf(value, this::seeComparable));
      }
      boolean isValueType = value instanceof Ref && context.values().types().hasValue(value);
      return seeSortOf(context.values().key(value, isValueType ? meansObjects : byIdentity));
    }

    /** The same, as a vector has it. */
    public @Nullable Object keyOrNull(@Nullable Object value, boolean byIdentity) {
      Object key = value == null ? null : key(value, byIdentity);
      return key == null || Values.isNull(key) ? null : key;
    }

    /** Where values are their own keys and all of one sort, the first stands for the others. */
    public Vector keys(Vector values, boolean byIdentity) {
      boolean areOwnKeys =
          values instanceof LongVector
              || (isBetweenObjects && byIdentity && CodedVector.idsIn(values) != null);
      if (!areOwnKeys) {
        return byIdentity
            ? values.map(value -> keyOrNull(value, true))
            : keysByValue(values, value -> keyOrNull(value, false));
      }
      for (int row = 0; row < values.size(); row++) {
        if (!values.isNull(row)) {
          seeSortOf(requireNonNull(values.get(row)));
          break;
        }
      }
      return values;
    }

    /** Keys that are only to be compared with one text, so that few Strings need be decoded. */
    public Vector keysAgainst(Vector values, String text) {
      Vector keys = keysByValue(values, value -> keyAgainst(value, text));
      if (!(keys instanceof TextVector texts)) {
        return keys;
      }
      Latin1Slices slices = texts.slices();
      return Vector.generate(
          keys.size(),
          row ->
              slices.has(row) && slices.length(row) != text.length() ? OTHER_TEXT : keys.get(row));
    }

    /**
     * A few computed texts may be the names of constants, so until there are many, each is seen.
     */
    private Vector keysByValue(Vector values, Function<Object, @Nullable Object> keyOf) {
      if (values instanceof TextVector && !hasOtherText) {
        return values.map(keyOf);
      }
      Vector keys = context.values().mapKeepingTexts(values, keyOf);
      if (keys instanceof TextVector texts
          && IntStream.range(0, keys.size()).anyMatch(texts.slices()::has)) {
        seeOtherText();
        seeSortOf("");
      }
      return keys;
    }

    private Object keyAgainst(Object value, String text) {
      if (!context.values().isPlainlyOtherText(value, text)) {
        return key(value, /* byIdentity= */ false);
      }
      seeOtherText();
      seeSortOf(text);
      return OTHER_TEXT;
    }

    /** An enum constant is checked for typos even inside an AtomicReference. */
    private void seeComparable(Object content) {
      seeSortOf("");
      if (content instanceof Ref held
          && Enums.enumOf(context.objects().classOf(held.id())) != null) {
        see(held);
      }
    }

    private Object seeSortOf(Object key) {
      return equals(left) ? sorts.left(key) : sorts.right(key);
    }

    private void see(@Nullable Object value) {
      if (value instanceof Ref ref) {
        seeInstanceOf(context.objects().classOf(ref.id()));
      } else if (value instanceof String word && !hasOtherText) {
        addIfNew(words, word);
        if (words.size() > MOST_WORDS) {
          seeOtherText();
        }
      }
    }

    private void seeInstanceOf(HeapClass type) {
      Texts.Form form = context.snapshot().texts().formOf(type);
      if (form == Texts.Form.STRING) {
        seeOtherText();
      } else if (form == Texts.Form.ENUM) {
        addIfNew(enums, type);
      }
    }

    // These two read before they write, so that the threads of a scan do not contend.

    void seeOtherText() {
      if (!hasOtherText) {
        hasOtherText = true;
      }
    }

    private <T> void addIfNew(Set<T> set, T item) {
      if (!set.contains(item)) {
        set.add(item);
      }
    }

    Set<String> names() {
      Set<String> names = Enums.constantsOf(enums, context);
      names.addAll(words);
      return names;
    }

    List<HeapClass> enumClasses() {
      return enums.stream().flatMap(type -> Stream.ofNullable(Enums.enumOf(type))).toList();
    }
  }
}
