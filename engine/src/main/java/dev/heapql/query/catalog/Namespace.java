package dev.heapql.query.catalog;

import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The declarations of one kind, whose names ignore letter case. They come in groups, and a lookup
 * sets up only the groups that it looks through, which keeps start-up short.
 */
public final class Namespace<T> {
  private final Function<T, Doc> doc;
  private final Map<String, String> synonyms;
  private final List<Supplier<List<T>>> groups = new ArrayList<>();

  /**
   * Each key of {@code synonyms} is another spelling, in lower case, of the name that is its value.
   */
  public Namespace(
      Function<T, Doc> doc, Map<String, String> synonyms, List<Supplier<List<T>>> groups) {
    this.doc = doc;
    this.synonyms = synonyms;
    groups.forEach(group -> this.groups.add(new Lazy<>(group)));
  }

  public @Nullable T find(String spelling) {
    String lower = spelling.toLowerCase(Locale.ROOT);
    String name = synonyms.getOrDefault(lower, lower);
    for (Supplier<List<T>> group : groups) {
      for (T declaration : group.get()) {
        if (doc.apply(declaration).name().equalsIgnoreCase(name)) {
          return declaration;
        }
      }
    }
    return null;
  }

  public boolean has(String spelling) {
    return find(spelling) != null;
  }

  public List<T> all() {
    return groups.stream().flatMap(group -> group.get().stream()).toList();
  }

  public List<String> names() {
    return all().stream().map(doc).map(Doc::name).toList();
  }

  Namespace<T> with(T declaration) {
    Namespace<T> extended = new Namespace<>(doc, synonyms, List.of());
    extended.groups.addAll(groups);
    extended.groups.add(() -> List.of(declaration));
    return extended;
  }
}
