package dev.heapql.model.trace;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.trace.Hop.Role;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rules of shapes, as an automaton that grows as paths are fed to it. The stem after a hop
 * depends only on the hop and the stem before, so nearly every step is one lookup.
 */
final class Stems {
  private static final String SUBSCRIPT = "[]";

  private final Map<Key, Stem> byKey = new HashMap<>();
  private final Map<String, String> shapes = new ConcurrentHashMap<>();

  /** Replaced when it is full, so that it can be read without a lock. */
  private volatile @Nullable Stem[] byId = new Stem[256];

  private record Key(@Nullable Stem parent, @Nullable Hop hop, String word) {}

  Stem origin(String description) {
    return stem(null, null, description);
  }

  /** Null if another thread has made the stem, and this one cannot see it yet. */
  @Nullable Stem withId(int id) {
    @Nullable Stem[] stems = byId;
    return id < stems.length ? stems[id] : null;
  }

  Stem after(Stem stem, Hop hop) {
    Stem next = stem.successors.get(hop);
    if (next == null) {
      next = follow(stem, hop);
      stem.successors.put(hop, next);
    }
    return next;
  }

  String shape(Stem stem, HeapClass target) {
    String shape = stem.shapes.get(target);
    if (shape == null) {
      shape = shapes.computeIfAbsent(spell(stem, target), Function.identity());
      stem.shapes.put(target, shape);
    }
    return shape;
  }

  private Stem follow(Stem stem, Hop hop) {
    String word = StableNames.ofCode(hop.reference);
    return switch (hop.role) {
      case STATIC -> stem(null, hop, word);
      case STRUCTURE -> stem;
      case CONTENT -> stem.word.equals(SUBSCRIPT) ? stem : stem(stem, null, SUBSCRIPT);
      case FIELD, DETAIL, IMPLICIT -> stem(withoutLoop(stem, hop), hop, word);
    };
  }

  /**
   * Goes back to before the path was last at an object like the source of a hop. That makes one
   * shape of every place in a list or tree of the program's own, and keeps shapes short.
   */
  private static @Nullable Stem withoutLoop(Stem stem, Hop hop) {
    Stem latest = lastHop(stem);
    for (Stem earlier = latest; earlier != null; earlier = lastHop(earlier.parent)) {
      Hop left = requireNonNull(earlier.hop);
      if (left.role == Role.STATIC || !isFromSameKind(left, hop, earlier == latest)) {
        continue;
      }
      // The JDK's classes, such as AtomicReference, are met again without there being a loop.
      boolean generic = hop.source.name().startsWith("java.") || hop.field == null;
      if (!generic || earlier == latest || isSameHop(lastHop(earlier.parent), latest)) {
        return earlier.parent;
      }
    }
    return stem;
  }

  /** The nodes of one chain may be of several classes, which share the class of its link. */
  private static boolean isFromSameKind(Hop earlier, Hop hop, boolean adjacent) {
    if (earlier.field == null || hop.field == null) {
      return earlier.source == hop.source && earlier.name.equals(hop.name);
    }
    return earlier.source == hop.source
        || (adjacent
            && earlier.remark().isEmpty()
            && hop.source.lineage().contains(earlier.field.owner()));
  }

  private static boolean isSameHop(@Nullable Stem one, @Nullable Stem other) {
    return one != null && other != null && one.word.equals(other.word);
  }

  private static @Nullable Stem lastHop(@Nullable Stem stem) {
    Stem at = stem;
    while (at != null && at.hop == null) {
      at = at.parent;
    }
    return at;
  }

  private static String spell(Stem stem, HeapClass target) {
    Deque<String> words = new ArrayDeque<>();
    words.push(StableNames.ofCode(target.name()));
    for (Stem at = withoutFinalLinks(stem, target); at != null; at = at.parent) {
      if (!at.word.isEmpty()) {
        words.push(at.word);
      }
    }
    return String.join(" → ", words).replace(" → " + SUBSCRIPT, SUBSCRIPT);
  }

  /** The target may itself be any node of a chain. */
  private static @Nullable Stem withoutFinalLinks(Stem stem, HeapClass target) {
    Stem latest = lastHop(stem);
    Hop hop = latest == null ? null : latest.hop;
    boolean link =
        hop != null
            && hop.role == Role.FIELD
            && hop.remark().isEmpty()
            && target.lineage().contains(requireNonNull(hop.field).owner());
    return link ? requireNonNull(latest).parent : stem;
  }

  private synchronized Stem stem(@Nullable Stem parent, @Nullable Hop hop, String word) {
    Key key = new Key(parent, hop, word);
    Stem stem = byKey.get(key);
    if (stem == null) {
      stem = new Stem(byKey.size(), parent, hop, word);
      byKey.put(key, stem);
      @Nullable Stem[] stems = stem.id < byId.length ? byId : Arrays.copyOf(byId, 2 * stem.id);
      stems[stem.id] = stem;
      byId = stems;
    }
    return stem;
  }
}
