package dev.heapql.query.context;

import dev.heapql.work.Doubt;
import dev.heapql.work.Note;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the reader of a result must know besides its rows. A note is information. A {@link Doubt}
 * says that the rows may be wrong, and keeps an assertion from passing.
 */
public final class Notes {
  private final Map<Object, Supplier<Note>> notes =
      Collections.synchronizedMap(new LinkedHashMap<>());

  /** Every row of a parallel scan may raise the same doubt, so this takes no common lock. */
  private final Map<Object, Supplier<Optional<Doubt>>> doubts = new ConcurrentHashMap<>();

  private final Queue<Notes> inherited = new ConcurrentLinkedQueue<>();
  private volatile String damage = "";

  void add(Object key, Supplier<Note> note) {
    notes.putIfAbsent(key, note);
  }

  void addDoubt(Object key, Supplier<Optional<Doubt>> doubt) {
    doubts.putIfAbsent(key, doubt);
  }

  /** Takes on the notes and doubts of an earlier result that this one is made from. */
  public void inherit(Notes earlier) {
    inherited.add(earlier);
  }

  void markPartial(String cause) {
    damage = cause;
  }

  /** What is wrong with the dumps that were read. Empty if they are whole. */
  public String damage() {
    return Stream.concat(Stream.of(damage), inherited.stream().map(Notes::damage))
        .filter(cause -> !cause.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** The notes that are no doubts. */
  public List<Note> information() {
    return Stream.concat(
            inherited.stream().flatMap(earlier -> earlier.information().stream()), evaluate(notes))
        .filter(note -> !note.text().isEmpty())
        .distinct()
        .toList();
  }

  /** The doubts, sorted, since threads raise them in any order. */
  public List<Doubt> doubts() {
    return Stream.concat(
            inherited.stream().flatMap(earlier -> earlier.doubts().stream()),
            evaluate(doubts).flatMap(Optional::stream))
        .distinct()
        .sorted(Comparator.comparing(Doubt::toString))
        .toList();
  }

  private static <T> Stream<T> evaluate(Map<Object, Supplier<T>> deferred) {
    synchronized (deferred) {
      return List.copyOf(deferred.values()).stream().map(Supplier::get);
    }
  }
}
