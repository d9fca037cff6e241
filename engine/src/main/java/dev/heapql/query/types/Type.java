package dev.heapql.query.types;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.objects.Ref;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an expression's values before any is computed.
 *
 * @param candidates the classes that an object here may have
 * @param byIdentity whether these are a source's own objects, which are never compared by value
 * @param words the constants that a text may be, if it is one of a fixed few
 * @param vocabulary the names of the dump that a value is made of
 * @param domain what is told of the constants that a value is to equal
 * @param row the columns, for the alias of a source that is not of objects
 */
public record Type(
    Kind kind,
    Candidates candidates,
    boolean byIdentity,
    List<String> words,
    Vocabulary vocabulary,
    Domain domain,
    @Nullable RowType row) {
  public static final Type ANY = of(Kind.ANY);
  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type NUMBER = of(Kind.NUMBER);
  public static final Type BYTES = of(Kind.BYTES);
  public static final Type MILLISECONDS = of(Kind.MILLISECONDS);
  public static final Type PERCENT = of(Kind.PERCENT);
  public static final Type ADDRESS = of(Kind.ADDRESS);
  public static final Type TEXT = of(Kind.TEXT);
  public static final Type TIME = of(Kind.TIME);
  public static final Type LIST = of(Kind.LIST);
  public static final Type PATH = of(Kind.PATH);
  public static final Type CLASS =
      new Type(
          Kind.CLASS,
          Candidates.ANY,
          true,
          List.of(),
          Vocabulary.CLASS_OF_OBJECT,
          Domain.OPEN,
          null);
  public static final Type HOLDER = TEXT.in(Vocabulary.HOLDER);
  public static final Type REFERENCES = TEXT.in(Vocabulary.REFERENCES);
  public static final Type OBJECT = object(Candidates.ANY);

  /** The broad sorts of value. */
  public enum Kind {
    ANY,
    BOOLEAN,
    NUMBER,
    BYTES,
    MILLISECONDS,
    PERCENT,
    ADDRESS,
    TEXT,
    TIME,
    CLASS,
    OBJECT,
    LIST,
    PATH,
    ROW;

    public boolean isNumeric() {
      return this == NUMBER
          || this == BYTES
          || this == MILLISECONDS
          || this == PERCENT
          || this == ADDRESS;
    }

    /** As in "cannot compare a number with text". */
    public String description() {
      return switch (this) {
        case TEXT -> "text";
        case OBJECT, ANY -> "an object";
        case BOOLEAN -> "a condition";
        default -> isNumeric() ? "a number" : "a " + name().toLowerCase(Locale.ROOT);
      };
    }
  }

  private Type(
      Kind kind,
      Candidates candidates,
      boolean byIdentity,
      List<String> words,
      @Nullable RowType row) {
    this(kind, candidates, byIdentity, words, Vocabulary.OPEN, Domain.OPEN, row);
  }

  public static Type of(Kind kind) {
    return new Type(kind, Candidates.ANY, false, List.of(), null);
  }

  public static Type object(Candidates candidates) {
    return new Type(Kind.OBJECT, candidates, true, List.of(), null);
  }

  /** What is read from a field. */
  public static Type value(Candidates candidates) {
    return new Type(Kind.ANY, candidates, false, List.of(), null);
  }

  /**
   * What a collection holds. As a source's own row it goes by identity, but it may be no object.
   */
  public static Type element() {
    return new Type(Kind.ANY, Candidates.ANY, true, List.of(), null);
  }

  public static Type listOf(Type element) {
    return new Type(Kind.LIST, element.candidates, element.byIdentity, element.words, null);
  }

  /** The type of a field or array element, as far as its declaration tells. */
  public static Type ofDeclared(BasicType declared) {
    return switch (declared) {
      case OBJECT -> ANY;
      case BOOLEAN -> BOOLEAN;
      case CHAR -> TEXT;
      default -> NUMBER;
    };
  }

  public static Type oneOf(List<String> words) {
    return new Type(Kind.TEXT, Candidates.ANY, false, words, null);
  }

  public static Type oneOf(Enum<?>[] constants) {
    return oneOf(Arrays.stream(constants).map(Enum::name).toList());
  }

  public static Type rowOf(RowType row) {
    return new Type(Kind.ROW, Candidates.ANY, false, List.of(), row);
  }

  /** The type of a value that a user gave. */
  public static Type ofValue(@Nullable Object value) {
    if (value instanceof Boolean) {
      return BOOLEAN;
    }
    if (value instanceof Number) {
      return NUMBER;
    }
    if (value instanceof Ref) {
      return OBJECT;
    }
    if (Times.isTime(value)) {
      return TIME;
    }
    return value instanceof String ? TEXT : value instanceof List ? LIST : ANY;
  }

  /** The type of what may be of either. */
  public Type or(Type other) {
    Kind common = kind == other.kind ? kind : Kind.ANY;
    if (common == Kind.ANY && kind.isNumeric() && other.kind.isNumeric()) {
      common = kind == Kind.NUMBER ? other.kind : other.kind == Kind.NUMBER ? kind : Kind.NUMBER;
    }
    boolean fixed = !words.isEmpty() && !other.words.isEmpty();
    List<String> either =
        fixed || common == Kind.ANY
            ? Stream.concat(words.stream(), other.words.stream()).toList()
            : List.of();
    Candidates classes =
        !other.mayBeObject()
            ? candidates
            : !mayBeObject() ? other.candidates : candidates.or(other.candidates);
    Vocabulary shared = vocabulary == other.vocabulary ? vocabulary : Vocabulary.OPEN;
    return new Type(
        common, classes, byIdentity && other.byIdentity, either, shared, Domain.OPEN, row);
  }

  /** As {@link #or}, for the two sides of a set operation, where a set of objects sets the rule. */
  public Type inSetWith(Type other) {
    Type either = or(other);
    boolean ofObjects =
        (kind == Kind.OBJECT || other.kind == Kind.OBJECT) && mayBeObject() && other.mayBeObject();
    return ofObjects ? new Type(either.kind, either.candidates, true, either.words, null) : either;
  }

  /** For a list, the type of what is in it. */
  public Type ofElements() {
    return new Type(
        words.isEmpty() ? Kind.ANY : Kind.TEXT,
        candidates,
        byIdentity || words.isEmpty(),
        words,
        null);
  }

  /** The same type, with values made of some names of the dump. */
  public Type in(Vocabulary names) {
    return new Type(kind, candidates, byIdentity, words, names, domain, row);
  }

  /** The same type, for a column that must have each value that a query seeks in it. */
  public Type over(Domain values) {
    return new Type(kind, candidates, byIdentity, words, vocabulary, values, row);
  }

  /** Whether HeapQL composes the text of these values, and puts thread names or map keys in it. */
  public boolean quotesTheHeap() {
    return kind == Kind.PATH
        || vocabulary == Vocabulary.HOLDER
        || vocabulary == Vocabulary.HOLDER_ACROSS_DUMPS
        || vocabulary == Vocabulary.REFERENCES;
  }

  public boolean mayBeObject() {
    return kind == Kind.ANY || kind == Kind.OBJECT || kind == Kind.CLASS;
  }
}
