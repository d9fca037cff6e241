package dev.heapql.query.plan;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the reader of a result must know besides its rows. */
public final class Notes {
  private final Map<Object, Supplier<String>> notes =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final List<Notes> inherited = new CopyOnWriteArrayList<>();
  private volatile String damage = "";

  void add(Object key, Supplier<String> text) {
    notes.putIfAbsent(key, text);
  }

  /** Takes on the notes of an earlier result that this one is made from. */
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

  public List<String> toList() {
    Set<String> texts = new LinkedHashSet<>();
    inherited.forEach(earlier -> texts.addAll(earlier.toList()));
    List<Supplier<String>> own;
    synchronized (notes) {
      own = List.copyOf(notes.values());
    }
    own.forEach(text -> texts.add(text.get()));
    texts.remove("");
    return List.copyOf(texts);
  }
}
