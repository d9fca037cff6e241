package dev.heapql.query.memory;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Latin1Slices;
import dev.heapql.model.values.Composite;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.TextVector;
import dev.heapql.query.vector.Vector;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as longs. The first word of a value has a tag in its low bits, and above them the
 * value itself or its length:
 *
 * <pre>
 * NULL, BOOLEAN, OBJECT, SMALL_NUMBER   nothing follows
 * LARGE_NUMBER, REAL                    one word of bits
 * LATIN_1, UTF_16                       the characters, 8 or 4 to a word
 * LIST                                  the items
 * ENTRY                                 the key and the value
 * DECIMAL                               the scale is in the first word; the unscaled value
 * TIME                                  its class is in the first word; seconds or days, and nanoseconds
 * UNIQUE_ID                             two words of bits
 * COMPOSITE                             its kind, text and parts
 * PINNED                                nothing; the value stays on the Java heap, under a number
 * </pre>
 *
 * <p>Equal values are written as equal words, so the words serve as hash keys too.
 */
final class WordCodec {
  static final int TAG_BITS = 4;
  static final int TAG_MASK = (1 << TAG_BITS) - 1;

  static final int NULL = 0;
  static final int OBJECT = 1;
  static final int SMALL_NUMBER = 2;
  static final int BOOLEAN = 3;
  static final int PINNED = 4;
  static final int LARGE_NUMBER = 5;
  static final int REAL = 6;
  static final int LATIN_1 = 7;
  static final int UTF_16 = 8;
  static final int LIST = 9;
  static final int ENTRY = 10;
  static final int DECIMAL = 11;
  static final int TIME = 12;
  static final int UNIQUE_ID = 13;
  static final int COMPOSITE = 14;

  /** Decides which values stay on the Java heap, and numbers them. */
  interface Pins {
    /** Whether a list is written out. If not, it is pinned. */
    boolean expandsLists();

    int numberOf(Object value);

    Object valueOf(int number);
  }

  private final Pins pins;

  WordCodec(Pins pins) {
    this.pins = pins;
  }

  static int tagOf(long word) {
    return (int) word & TAG_MASK;
  }

  static long payloadOf(long word) {
    return word >> TAG_BITS;
  }

  static long word(int tag, long payload) {
    return payload << TAG_BITS | tag;
  }

  static long objectWord(int id) {
    return id == HeapObjects.NONE ? NULL : word(OBJECT, id);
  }

  static int idIn(long objectWord) {
    return objectWord == NULL ? HeapObjects.NONE : (int) payloadOf(objectWord);
  }

  static boolean isSmall(long number) {
    return payloadOf(number << TAG_BITS) == number;
  }

  /** A word for each row, if the representation shows that each needs only one. */
  static long @Nullable [] singleWords(Vector values) {
    int[] ids = CodedVector.idsIn(values);
    if (ids != null) {
      long[] words = new long[ids.length];
      for (int row = 0; row < ids.length; row++) {
        words[row] = objectWord(ids[row]);
      }
      return words;
    }
    return values instanceof LongVector numbers ? smallNumbers(numbers) : null;
  }

  private static long @Nullable [] smallNumbers(LongVector numbers) {
    long[] values = numbers.values();
    long[] words = new long[values.length];
    boolean areSmall = true;
    for (int row = 0; row < values.length; row++) {
      areSmall &= isSmall(values[row]);
      words[row] = numbers.isNull(row) ? NULL : word(SMALL_NUMBER, values[row]);
    }
    return areSmall ? words : null;
  }

  /** Writes the value in one row. A text goes straight from the dump, if it is still there. */
  void write(Vector values, int row, LongArrayList words) {
    if (!(values instanceof TextVector texts && texts.slices().has(row))) {
      write(values.get(row), words);
      return;
    }
    Latin1Slices slices = texts.slices();
    words.add(word(LATIN_1, slices.length(row)));
    for (int from = 0; from < slices.length(row); from += Long.BYTES) {
      words.add(slices.word(row, from));
    }
  }

  private void write(@Nullable Object value, LongArrayList words) {
    if (value == null || value instanceof Optional<?>) {
      // An empty Optional is the key of null.
      words.add(NULL);
    } else if (value instanceof Ref ref) {
      words.add(objectWord(ref.id()));
    } else if (value instanceof Long number) {
      writeWhole(number, words);
    } else if (value instanceof String text) {
      writeText(text, words);
    } else if (value instanceof Double number) {
      words.add(REAL);
      words.add(Double.doubleToLongBits(number));
    } else if (value instanceof Boolean truth) {
      words.add(word(BOOLEAN, truth ? 1 : 0));
    } else if (value instanceof List<?> list && pins.expandsLists()) {
      words.add(word(LIST, list.size()));
      list.forEach(item -> write(item, words));
    } else if (value instanceof Containers.Entry entry) {
      words.add(ENTRY);
      write(entry.key(), words);
      write(entry.value(), words);
    } else if (value instanceof BigDecimal number) {
      writeDecimal(number, words);
    } else if (value instanceof Temporal time) {
      TimeWords.write(time, words);
    } else if (value instanceof UUID id) {
      words.add(UNIQUE_ID);
      words.add(id.getMostSignificantBits());
      words.add(id.getLeastSignificantBits());
    } else if (value instanceof Composite composite) {
      writeComposite(composite, words);
    } else {
      words.add(word(PINNED, pins.numberOf(value)));
    }
  }

  /** Reads a value, given its first word and what supplies the others. Lists are never read. */
  @Nullable Object read(long first, LongSupplier rest) {
    long payload = payloadOf(first);
    return switch (tagOf(first)) {
      case NULL -> null;
      case OBJECT -> new Ref((int) payload);
      case SMALL_NUMBER -> payload;
      case BOOLEAN -> payload != 0;
      case PINNED -> pins.valueOf((int) payload);
      case LARGE_NUMBER -> rest.getAsLong();
      case REAL -> Double.longBitsToDouble(rest.getAsLong());
      case LATIN_1 -> readText((int) payload, Byte.SIZE, rest);
      case UTF_16 -> readText((int) payload, Character.SIZE, rest);
      case ENTRY ->
          new Containers.Entry(read(rest.getAsLong(), rest), read(rest.getAsLong(), rest));
      case DECIMAL -> readDecimal((int) payload, rest);
      case TIME -> TimeWords.read(payload, rest);
      case UNIQUE_ID -> new UUID(rest.getAsLong(), rest.getAsLong());
      case COMPOSITE -> readComposite((int) payload, rest);
      default -> throw new IllegalArgumentException("no stored value has the tag " + tagOf(first));
    };
  }

  private static void writeDecimal(BigDecimal number, LongArrayList words) {
    words.add(word(DECIMAL, number.scale()));
    BigInteger unscaled = number.unscaledValue();
    if (unscaled.bitLength() < Long.SIZE) {
      writeWhole(unscaled.longValue(), words);
    } else {
      writeText(new String(unscaled.toByteArray(), StandardCharsets.ISO_8859_1), words);
    }
  }

  private BigDecimal readDecimal(int scale, LongSupplier rest) {
    Object unscaled = requireNonNull(read(rest.getAsLong(), rest));
    return unscaled instanceof String bytes
        ? new BigDecimal(new BigInteger(bytes.getBytes(StandardCharsets.ISO_8859_1)), scale)
        : BigDecimal.valueOf((Long) unscaled, scale);
  }

  private void writeComposite(Composite value, LongArrayList words) {
    words.add(word(COMPOSITE, value.parts().size()));
    writeText(value.kind().name(), words);
    writeText(value.text(), words);
    value.parts().forEach(part -> write(part, words));
  }

  private Composite readComposite(int size, LongSupplier rest) {
    Composite.Kind kind = Composite.Kind.valueOf(String.valueOf(read(rest.getAsLong(), rest)));
    String text = String.valueOf(read(rest.getAsLong(), rest));
    List<@Nullable Object> parts = new ArrayList<>();
    while (parts.size() < size) {
      parts.add(read(rest.getAsLong(), rest));
    }
    return new Composite(kind, parts, text);
  }

  private static void writeWhole(long number, LongArrayList words) {
    if (isSmall(number)) {
      words.add(word(SMALL_NUMBER, number));
    } else {
      words.add(LARGE_NUMBER);
      words.add(number);
    }
  }

  private static void writeText(String text, LongArrayList words) {
    int allBits = 0;
    for (int i = 0; i < text.length(); i++) {
      allBits |= text.charAt(i);
    }
    boolean isLatin1 = allBits >>> Byte.SIZE == 0;
    int bits = isLatin1 ? Byte.SIZE : Character.SIZE;
    int perWord = Long.SIZE / bits;
    words.add(word(isLatin1 ? LATIN_1 : UTF_16, text.length()));
    for (int start = 0; start < text.length(); start += perWord) {
      long word = 0;
      for (int i = Math.min(text.length(), start + perWord) - 1; i >= start; i--) {
        word = word << bits | text.charAt(i);
      }
      words.add(word);
    }
  }

  private static String readText(int length, int bits, LongSupplier words) {
    char[] text = new char[length];
    int perWord = Long.SIZE / bits;
    for (int start = 0; start < length; start += perWord) {
      long word = words.getAsLong();
      for (int i = start; i < Math.min(length, start + perWord); i++, word >>>= bits) {
        text[i] = (char) (word & ((1 << bits) - 1));
      }
    }
    return new String(text);
  }
}
