package dev.heapql.model.trace;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.trace.Hop.Role;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rules of shapes, as a lazily built automaton whose states are prefixes. The prefix after a
 * hop depends only on the hop and the prefix before, so nearly every step is one lookup.
 */
final class ShapeAutomaton {
  private static final String SUBSCRIPT = "[]";

  private final Map<Key, ShapePrefix> byKey = new HashMap<>();
  private final Map<String, String> shapes = new ConcurrentHashMap<>();

  /** Replaced when it is full, so that it can be read without a lock. */
  private volatile @Nullable ShapePrefix[] byId = new ShapePrefix[256];

  private record Key(@Nullable ShapePrefix parent, @Nullable Hop hop, String word) {
    // Written out, as linking the generated methods would add a tenth to a short run.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && parent == that.parent
          && hop == that.hop
          && word.equals(that.word);
    }

    @Override
    public int hashCode() {
      return Objects.hash(parent, hop, word);
    }
  }

  ShapePrefix origin(String description) {
    return prefix(null, null, description);
  }

  /** Null if another thread has made the prefix, and this one cannot see it yet. */
  @Nullable ShapePrefix withId(int id) {
    @Nullable ShapePrefix[] prefixes = byId;
    return id < prefixes.length ? prefixes[id] : null;
  }

  ShapePrefix after(ShapePrefix prefix, Hop hop) {
    ShapePrefix next = prefix.successors.get(hop);
    if (next == null) {
      next = follow(prefix, hop);
      prefix.successors.put(hop, next);
    }
    return next;
  }

  String shape(ShapePrefix prefix, HeapClass target) {
    String shape = prefix.shapes.get(target);
    if (shape == null) {
      shape = shapes.computeIfAbsent(spell(prefix, target), Function.identity());
      prefix.shapes.put(target, shape);
    }
    return shape;
  }

  private ShapePrefix follow(ShapePrefix prefix, Hop hop) {
    String word = StableNames.ofCode(hop.reference);
    return switch (hop.role) {
      case STATIC -> prefix(null, hop, word);
      case STRUCTURE -> prefix;
      case CONTENT -> prefix.word.equals(SUBSCRIPT) ? prefix : prefix(prefix, null, SUBSCRIPT);
      case FIELD, DETAIL, IMPLICIT -> prefix(withoutLoop(prefix, hop), hop, word);
    };
  }

  /**
   * Goes back to before the path was last at an object like the source of a hop. That makes one
   * shape of every place in a list or tree of the program's own, and keeps shapes short.
   */
  private static @Nullable ShapePrefix withoutLoop(ShapePrefix prefix, Hop hop) {
    ShapePrefix latest = lastHop(prefix);
    for (ShapePrefix earlier = latest; earlier != null; earlier = lastHop(earlier.parent)) {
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
    return prefix;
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

  private static boolean isSameHop(@Nullable ShapePrefix one, @Nullable ShapePrefix other) {
    return one != null && other != null && one.word.equals(other.word);
  }

  private static @Nullable ShapePrefix lastHop(@Nullable ShapePrefix prefix) {
    ShapePrefix at = prefix;
    while (at != null && at.hop == null) {
      at = at.parent;
    }
    return at;
  }

  private static String spell(ShapePrefix prefix, HeapClass target) {
    Deque<String> words = new ArrayDeque<>();
    words.push(StableNames.ofCode(target.name()));
    for (ShapePrefix at = withoutFinalLinks(prefix, target); at != null; at = at.parent) {
      if (!at.word.isEmpty()) {
        words.push(at.word);
      }
    }
    return String.join(" → ", words).replace(" → " + SUBSCRIPT, SUBSCRIPT);
  }

  /** The target may itself be any node of a chain. */
  private static @Nullable ShapePrefix withoutFinalLinks(ShapePrefix prefix, HeapClass target) {
    ShapePrefix latest = lastHop(prefix);
    Hop hop = latest == null ? null : latest.hop;
    boolean link =
        hop != null
            && hop.role == Role.FIELD
            && hop.remark().isEmpty()
            && target.lineage().contains(requireNonNull(hop.field).owner());
    return link ? requireNonNull(latest).parent : prefix;
  }

  private synchronized ShapePrefix prefix(
      @Nullable ShapePrefix parent, @Nullable Hop hop, String word) {
    Key key = new Key(parent, hop, word);
    ShapePrefix prefix = byKey.get(key);
    if (prefix == null) {
      prefix = new ShapePrefix(byKey.size(), parent, hop, word);
      byKey.put(key, prefix);
      @Nullable ShapePrefix[] prefixes =
          prefix.id < byId.length ? byId : Arrays.copyOf(byId, 2 * prefix.id);
      prefixes[prefix.id] = prefix;
      byId = prefixes;
    }
    return prefix;
  }
}
