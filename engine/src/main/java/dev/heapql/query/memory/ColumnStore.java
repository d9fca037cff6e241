package dev.heapql.query.memory;

import static dev.heapql.query.memory.WordCodec.LARGE_NUMBER;
import static dev.heapql.query.memory.WordCodec.NULL;
import static dev.heapql.query.memory.WordCodec.OBJECT;
import static dev.heapql.query.memory.WordCodec.PINNED;
import static dev.heapql.query.memory.WordCodec.REAL;
import static dev.heapql.query.memory.WordCodec.SMALL_NUMBER;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Dictionary;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column, for an operator that must keep its rows. One thread appends them, and
 * then any number may read.
 *
 * <p>As long as all vectors share a dictionary, only their codes are kept. Otherwise each row has
 * one word of a {@link WordCodec}. If the value needs more, that word has its tag and where in
 * {@code overflow} it is written in full.
 */
public final class ColumnStore {
  private final PagedInts codes;
  private final PagedLongs heads;
  private final PagedLongs overflow;
  private @Nullable Dictionary dictionary;
  private @Nullable WordCodec codec;
  private int size;

  /** A bit for each tag among the heads. */
  private int tags;

  /** What all values that are not null are. */
  public enum Content {
    WHOLE_NUMBERS,
    NUMBERS,
    OBJECTS,
    OTHER
  }

  public ColumnStore(Arena arena) {
    this.codes = arena.ints();
    this.heads = arena.longs();
    this.overflow = arena.longs();
  }

  public int size() {
    return size;
  }

  public Content content() {
    if (dictionary != null) {
      return dictionary == Dictionary.OBJECTS ? Content.OBJECTS : Content.OTHER;
    }
    if (hasOnly(SMALL_NUMBER, LARGE_NUMBER)) {
      return Content.WHOLE_NUMBERS;
    }
    if (hasOnly(SMALL_NUMBER, REAL)) {
      return Content.NUMBERS;
    }
    return hasOnly(OBJECT, OBJECT) ? Content.OBJECTS : Content.OTHER;
  }

  public void append(Vector values) {
    if (values instanceof CodedVector coded && (size == 0 || coded.dictionary() == dictionary)) {
      dictionary = coded.dictionary();
      codes.addAll(coded.codes());
    } else if (dictionary != null && areAllNull(values)) {
      int[] nulls = new int[values.size()];
      Arrays.fill(nulls, CodedVector.NULL);
      codes.addAll(nulls);
    } else {
      replaceCodesByWords();
      appendWords(values);
    }
    size = MemoryLimits.rowCount((long) size + values.size());
  }

  public @Nullable Object get(int row) {
    if (dictionary != null) {
      int code = codes.get(row);
      return code == CodedVector.NULL ? null : dictionary.valueOf(code);
    }
    long head = heads.get(row);
    if (WordCodec.tagOf(head) <= PINNED) {
      return codec().read(head, () -> 0);
    }
    long[] next = {WordCodec.payloadOf(head)};
    LongSupplier words = () -> overflow.get(next[0]++);
    return codec().read(words.getAsLong(), words);
  }

  /** The values of the rows from {@code from} up to, but without, {@code to}. */
  public Vector slice(int from, int to) {
    return gather(RowNumbers.range(from, to));
  }

  public Vector gather(int[] rows) {
    if (dictionary != null) {
      int[] gathered = new int[rows.length];
      for (int i = 0; i < rows.length; i++) {
        gathered[i] = codes.get(rows[i]);
      }
      return new CodedVector(gathered, dictionary);
    }
    return hasOnly(SMALL_NUMBER, SMALL_NUMBER)
        ? gatherNumbers(rows)
        : Vector.compute(rows.length, i -> get(rows[i]));
  }

  public void release() {
    codes.release();
    heads.release();
    overflow.release();
  }

  private Vector gatherNumbers(int[] rows) {
    long[] numbers = new long[rows.length];
    boolean[] nulls = null;
    for (int i = 0; i < rows.length; i++) {
      long head = heads.get(rows[i]);
      numbers[i] = WordCodec.payloadOf(head);
      if (head == NULL) {
        nulls = LongVector.withNull(nulls, i, rows.length);
      }
    }
    return new LongVector(numbers, nulls);
  }

  private void replaceCodesByWords() {
    Dictionary before = dictionary;
    if (before == null) {
      return;
    }
    for (int from = 0; from < size; from += Parallel.BLOCK) {
      appendWords(slice(from, (int) Math.min(size, (long) from + Parallel.BLOCK)));
    }
    dictionary = null;
    codes.release();
  }

  private void appendWords(Vector values) {
    long[] single = WordCodec.singleWords(values);
    if (single != null) {
      tags |= 1 << (values instanceof LongVector ? SMALL_NUMBER : OBJECT);
      heads.addAll(single, 0, single.length);
      return;
    }
    LongArrayList words = new LongArrayList();
    for (int row = 0; row < values.size(); row++) {
      words.clear();
      codec().write(values, row, words);
      appendValue(words);
    }
  }

  private void appendValue(LongArrayList words) {
    int tag = WordCodec.tagOf(words.getLong(0));
    tags |= 1 << tag;
    if (tag <= PINNED) {
      heads.add(words.getLong(0));
    } else {
      heads.add(WordCodec.word(tag, overflow.size()));
      overflow.addAll(words.elements(), 0, words.size());
    }
  }

  private boolean hasOnly(int tag, int otherTag) {
    return (tags & ~(1 << NULL | 1 << tag | 1 << otherTag)) == 0;
  }

  private static boolean areAllNull(Vector values) {
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        return false;
      }
    }
    return true;
  }

  /** Readers may each make one if nothing was written with it, as it then holds nothing. */
  private WordCodec codec() {
    WordCodec known = codec;
    if (known == null) {
      known = new WordCodec(new PinnedValues());
      codec = known;
    }
    return known;
  }

  /** Traces, lists and the rows of analyses, which are in memory before they are stored. */
  private static final class PinnedValues implements WordCodec.Pins {
    private final List<Object> values = new ArrayList<>();
    private final Map<HeapClass, Integer> classes = new HashMap<>();

    @Override
    public boolean expandsLists() {
      return false;
    }

    @Override
    public int numberOf(Object value) {
      Integer known =
          value instanceof HeapClass type ? classes.putIfAbsent(type, values.size()) : null;
      if (known != null) {
        return known;
      }
      MemoryLimits.checkObjects(values.size());
      values.add(value);
      return values.size() - 1;
    }

    @Override
    public Object valueOf(int number) {
      return values.get(number);
    }
  }
}
