package dev.heapql.query.plan;

import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.work.Doubt;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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

  private final Context context;
  private final Span test;
  private final Mismatch sorts;
  private final OpaqueValues opaqueValues;
  private final Side left = new Side();
  private final Side right = new Side();

  public Equality(Context context, Span test) {
    this.context = context;
    this.test = test;
    this.sorts = new Mismatch(context, test);
    this.opaqueValues = new OpaqueValues(context);
    context.doubt(this, this::doubtAboutConstants);
  }

  /** A test between expressions of these types. A source's own object is meant as that object. */
  public static Equality between(Type left, Type right, Context context, Span test) {
    Equality equality = new Equality(context, test);
    if (left.kind() == Type.Kind.ANY && right.kind() == Type.Kind.ANY) {
      context.doubt(List.of(equality, OpaqueValues.COMPARED), equality::doubtAboutOpaqueValues);
    }
    return equality;
  }

  /** The {@link Values#key} of a value of the left side. */
  public Object leftKey(@Nullable Object value, boolean byIdentity) {
    left.see(value);
    return sorts.left(context.values().key(value, byIdentity));
  }

  /** The same for the right side. */
  public Object rightKey(@Nullable Object value, boolean byIdentity) {
    right.see(value);
    return sorts.right(context.values().key(value, byIdentity));
  }

  /** Takes note of a String on the left side that is not worth decoding. */
  public void skipLeftString() {
    left.seeOtherText();
    sorts.left("");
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

  private Optional<Doubt> doubtAboutOpaqueValues() {
    List<HeapClass> shared = left.opaque.stream().filter(right.opaque::contains).toList();
    return shared.isEmpty() ? Optional.empty() : Optional.of(OpaqueValues.COMPARED.about(shared));
  }

  /** What one side has held. */
  private final class Side {
    final Set<HeapClass> enums = ConcurrentHashMap.newKeySet();
    final Set<HeapClass> opaque = ConcurrentHashMap.newKeySet();

    /** The texts that the query gave or computed. */
    final Set<String> words = ConcurrentHashMap.newKeySet();

    /** Whether it held a String of the heap, or too many words. */
    volatile boolean hasOtherText;

    void see(@Nullable Object value) {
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
      } else if (opaqueValues.includes(type)) {
        addIfNew(opaque, type);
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
