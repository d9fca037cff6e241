package dev.heapql.analysis.duplicates;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.text.Texts;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Two or more Strings or arrays with the same content. */
public final class Copies {

  private static final int MOST_CHARACTERS_OF_ARRAY = 200;
  private static final int MOST_ELEMENTS = 16;

  private final Snapshot snapshot;
  private final int count;
  private final IntUnaryOperator members;
  private final long bytes;

  Copies(Snapshot snapshot, int count, IntUnaryOperator members, long bytes) {
    this.snapshot = snapshot;
    this.count = count;
    this.members = members;
    this.bytes = bytes;
  }

  public int count() {
    return count;
  }

  /** One of the copies, which are in the order of addresses. */
  public int member(int index) {
    return members.applyAsInt(index);
  }

  /** The bytes that deduplicating them would save. */
  public long bytes() {
    return bytes;
  }

  public HeapClass type() {
    return snapshot.objects().classOf(member(0));
  }

  /** The characters in each String, or the elements in each array. */
  public int length() {
    return type().isArray()
        ? snapshot.objects().length(member(0))
        : snapshot.texts().stringLength(member(0));
  }

  /** The holder of more than half of the copies, if there is one. */
  public @Nullable String holder() {
    return new Blame(snapshot)
        .majorityHolder(IntStream.range(0, count).map(members).iterator(), count);
  }

  /** A String's text, or the beginning of an array: as text if it reads as such. */
  public @Nullable String text() {
    if (!type().isArray()) {
      return snapshot.texts().string(member(0));
    }
    if (!snapshot.objects().hasElements(member(0))) {
      return null;
    }
    String text = snapshot.texts().text(member(0), MOST_CHARACTERS_OF_ARRAY);
    if (text != null && !text.isEmpty() && Texts.isReadable(text)) {
      return length() > MOST_CHARACTERS_OF_ARRAY ? text + "…" : text;
    }
    return IntStream.range(0, Math.min(length(), MOST_ELEMENTS))
        .mapToObj(this::element)
        .collect(Collectors.joining(", ", "[", length() > MOST_ELEMENTS ? ", …]" : "]"));
  }

  private String element(int index) {
    Object value = snapshot.objects().element(member(0), index);
    return String.valueOf(
        value instanceof String character ? (Object) (int) character.charAt(0) : value);
  }
}
