package dev.heapql.query.rows;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A list of values that makes no Java object for each while they are all the same, or all objects
 * of the dump, or all whole numbers. Millions of small objects would keep the collector busy.
 */
final class ValueList {
  private enum Form {
    SAME,
    OBJECTS,
    NUMBERS,
    MIXED
  }

  /** One long array would be copied each time it grew, into memory that is slow to touch. */
  private static final int CHUNK = 1 << 14;

  /** A small object, and the reference to it. */
  private static final int BYTES_PER_BOX = 32;

  private Form form = Form.SAME;
  private int size;

  private @Nullable Object same;

  /** Ids or numbers, in chunks. */
  private final List<LongArrayList> chunks = new ArrayList<>();

  private final List<@Nullable Object> mixed = new ArrayList<>();

  int size() {
    return size;
  }

  void add(@Nullable Object value) {
    Job.checkpoint(size);
    MemoryLimits.checkBytes((long) size * (form == Form.MIXED ? BYTES_PER_BOX : Long.BYTES));
    if (size == 0) {
      same = value;
    } else if (!canHold(form, value)) {
      changeFormFor(value);
    }
    append(value);
    size++;
  }

  @Nullable Object get(int index) {
    return switch (form) {
      case SAME -> same;
      case OBJECTS -> Ref.orNull((int) packed(index));
      case NUMBERS -> (Object) packed(index);
      case MIXED -> mixed.get(index);
    };
  }

  private long packed(int index) {
    return chunks.get(index / CHUNK).getLong(index % CHUNK);
  }

  private void pack(long value) {
    if (chunks.isEmpty() || chunks.get(chunks.size() - 1).size() == CHUNK) {
      chunks.add(chunks.isEmpty() ? new LongArrayList() : new LongArrayList(CHUNK));
    }
    chunks.get(chunks.size() - 1).add(value);
  }

  private boolean canHold(Form candidate, @Nullable Object value) {
    return switch (candidate) {
      case SAME -> value == same;
      case OBJECTS -> value == null || value instanceof Ref;
      case NUMBERS -> value instanceof Long;
      case MIXED -> true;
    };
  }

  private void append(@Nullable Object value) {
    switch (form) {
      case SAME -> {}
      case OBJECTS -> pack(value instanceof Ref ref ? ref.id() : HeapObjects.NONE);
      case NUMBERS -> pack((long) requireNonNull(value));
      case MIXED -> mixed.add(value);
    }
  }

  private void changeFormFor(@Nullable Object value) {
    if (form != Form.SAME) {
      for (int i = 0; i < size; i++) {
        Job.checkpoint(i);
        mixed.add(get(i));
      }
      chunks.clear();
      form = Form.MIXED;
      return;
    }
    form =
        Stream.of(Form.OBJECTS, Form.NUMBERS)
            .filter(compact -> canHold(compact, same) && canHold(compact, value))
            .findFirst()
            .orElse(Form.MIXED);
    for (int i = 0; i < size; i++) {
      append(same);
    }
  }
}
