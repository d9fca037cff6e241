package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.collections.Places;
import dev.heapql.model.references.Link;
import dev.heapql.model.trace.Hop.Role;
import dev.heapql.model.trace.Trace.Step;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Folds one path into steps. Hops are first gathered into <i>moves</i>, each of which is one
 * expression in source code, and then runs of like moves are folded. Text is made only for what is
 * left, so a path of millions of hops costs little more than reading it.
 */
final class TraceBuilder {
  /** The longest pattern of moves whose repeats are folded. */
  private static final int LONGEST_PERIOD = 8;

  /** Fewer repeats of anything but a plain field are easier to read written out. */
  private static final int FEWEST_REPEATS = 4;

  /** How many objects along a path are looked for in a collection that has a layout rule. */
  private static final int MOST_CANDIDATES = 10;

  /** How many objects of general use, such as tuples, may lie between it and what it contains. */
  private static final int MOST_WRAPPERS = 2;

  private final Snapshot snapshot;
  private final Hops finder;
  private final int[] nodes;
  private final EdgeFilter allowed;

  /** Hop {@code i} leads from node {@code i} to the next. */
  private final Hop[] hops;

  /** Where the moves into collections that have a rule arrive, by their first hop. */
  private final Int2ObjectMap<Places.Place> places = new Int2ObjectOpenHashMap<>();

  private final List<Step> steps = new ArrayList<>();

  TraceBuilder(Snapshot snapshot, int[] nodes, EdgeFilter allowed) {
    this.snapshot = snapshot;
    this.finder = Hops.of(snapshot);
    this.nodes = nodes;
    this.allowed = allowed;
    this.hops = new Hop[nodes.length - 1];
    Parallel.forBlocks(hops.length, this::findHops);
  }

  private void findHops(int from, int to) {
    for (int i = from; i < to; i++) {
      hops[i] = finder.hop(nodes[i], nodes[i + 1], allowed);
    }
  }

  List<Step> steps() {
    steps.add(
        new Step(
            nodes[0],
            null,
            IntList.of(nodes[0]),
            "",
            "",
            1,
            Strength.STRONG,
            "",
            false,
            List.of()));
    addMoves();
    return steps;
  }

  /** A step for each move after the first node, however often one repeats. */
  List<Step> eachMove() {
    IntArrayList starts = moveStarts();
    for (int move = 0; move < starts.size() - 1; move++) {
      Job.checkpoint(move);
      addMove(starts.getInt(move), starts.getInt(move + 1));
    }
    return steps;
  }

  private void addMoves() {
    IntArrayList starts = moveStarts();
    int move = 0;
    while (move < starts.size() - 1) {
      Job.checkpoint(steps.size());
      int folded = addRepeats(starts, move);
      if (folded == 0) {
        addMove(starts.getInt(move), starts.getInt(move + 1));
      }
      move += Math.max(1, folded);
    }
  }

  /** The first hop of each move, and then the end. A move is a hop, a subscript, or both. */
  private IntArrayList moveStarts() {
    IntArrayList starts = new IntArrayList();
    int to = hops.length;
    int at = 0;
    while (at < to) {
      starts.add(at);
      int inside = hops[at].isOwnField() ? at + 1 : at;
      int content = inside;
      while (content < to && hops[content].role == Role.STRUCTURE) {
        content++;
      }
      int arrival = isRuled(inside, content) ? findArrival(at, inside) : -1;
      if (arrival >= 0) {
        at = arrival;
      } else if (content < to && hops[content].role == Role.CONTENT && isContainer(nodes[inside])) {
        at = content + 1;
      } else {
        // These hops reach no content, or began among a collection's internals. Each is a move of
        // its own.
        for (at++; at < content; at++) {
          starts.add(at);
        }
      }
    }
    starts.add(to);
    return starts;
  }

  /** Whether some hops, both ends included, go through a collection that has a layout rule. */
  private boolean isRuled(int first, int last) {
    for (int at = first; at <= last && at < hops.length; at++) {
      if (hops[at].isRuled && !hops[at].isOwnField()) {
        return true;
      }
    }
    return false;
  }

  /**
   * The first node after a collection that is one of its keys or elements, or -1. Classes do not
   * tell that: a trie has arrays in arrays, and a map may keep its values in tuples or futures.
   */
  private int findArrival(int move, int collection) {
    if (!isContainer(nodes[collection])) {
      return -1;
    }
    IntArrayList positions = new IntArrayList();
    IntArrayList candidates = new IntArrayList();
    int ownFields = 0;
    boolean hasPart = false;
    for (int at = collection; at < hops.length && positions.size() < MOST_CANDIDATES; at++) {
      Hop hop = hops[at];
      ownFields += hop.isOwnField() ? 1 : 0;
      if (ownFields > MOST_WRAPPERS || hop.role == Role.STATIC || hop.role == Role.IMPLICIT) {
        break;
      }
      // A node may be an element too, as in a list of a map's entries.
      boolean isFirstPart = hop.isRuled && !hasPart;
      hasPart |= isFirstPart;
      // A queue may be a chain of any number of arrays.
      boolean isInChain = positions.size() == MOST_CANDIDATES - 1 && isArray(nodes[at + 1]);
      if ((hop.role != Role.STRUCTURE || isFirstPart) && !isInChain) {
        positions.add(at + 1);
        candidates.add(nodes[at + 1]);
      }
    }
    Optional<Places.Place> place =
        Places.of(snapshot)
            .find(nodes[collection], candidates)
            .or(() -> placeInRedacted(collection, positions));
    place.ifPresent(found -> places.put(move, found));
    return place.map(found -> positions.getInt(found.candidate())).orElse(-1);
  }

  /**
   * A redacted copy lacks the arrays of numbers that tell which slots of some tables are in use. So
   * what is in such a table's array counts as in the collection, as a key if the array is called
   * so.
   */
  private Optional<Places.Place> placeInRedacted(int collection, IntList positions) {
    if (!Containers.of(snapshot).isUnlistedByRedaction(nodes[collection])) {
      return Optional.empty();
    }
    // A rule may name one of its arrays where it names elements.
    int content = isArray(nodes[collection + 1]) ? collection + 1 : collection;
    while (content < hops.length && hops[content].role == Role.STRUCTURE) {
      content++;
    }
    int candidate = positions.indexOf(content + 1);
    if (candidate < 0 || hops[content].role != Role.CONTENT) {
      return Optional.empty();
    }
    int owner = hops[content].field == null ? Math.max(collection, content - 1) : content;
    Field storage = hops[owner].field;
    boolean isKey = storage != null && storage.name().toLowerCase(Locale.ROOT).contains("key");
    return owner == collection || shows(hops[collection].source, hops[owner].source, isKey)
        ? Optional.of(new Places.Place(candidate, Places.Place.UNKNOWN_INDEX, null, isKey))
        : Optional.empty();
  }

  /** A view of a map holds both its keys and its values, and may contain only one of them. */
  private boolean shows(HeapClass view, HeapClass storage, boolean isKey) {
    Containers containers = Containers.of(snapshot);
    return containers.kindOf(storage) != Containers.Kind.MAP
        || containers.kindOf(view) == (isKey ? Containers.Kind.SET : Containers.Kind.LIST);
  }

  /** Folds the repeats that begin at a move, and returns how many moves they are. */
  private int addRepeats(IntArrayList starts, int move) {
    for (int period = 1; period <= LONGEST_PERIOD; period++) {
      int end = move + period;
      while (end < starts.size() - 1 && areAlike(starts, end - period, end)) {
        end++;
      }
      int repeats = (end - move) / period;
      boolean plain = period == 1 && !hasSubscript(starts.getInt(move), starts.getInt(move + 1));
      if (repeats >= (plain && hops[starts.getInt(move)].field != null ? 2 : FEWEST_REPEATS)) {
        int moves = repeats * period;
        add(
            starts.getInt(move),
            starts.getInt(move + moves),
            pattern(starts, move, period),
            repeats);
        return moves;
      }
    }
    return 0;
  }

  private boolean areAlike(IntArrayList starts, int one, int other) {
    int first = starts.getInt(one);
    int second = starts.getInt(other);
    return hops[first].reference.equals(hops[second].reference)
        && (hops[starts.getInt(one + 1) - 1].role == Role.CONTENT)
            == (hops[starts.getInt(other + 1) - 1].role == Role.CONTENT);
  }

  private ReferenceText pattern(IntArrayList starts, int move, int period) {
    StringJoiner pattern = period == 1 ? new StringJoiner("") : new StringJoiner(" → ", "(", ")");
    for (int i = move; i < move + period; i++) {
      int from = starts.getInt(i);
      boolean subscript = hasSubscript(from, starts.getInt(i + 1));
      pattern.add(subscript ? receiver(from) + Subscripts.ANY : hops[from].reference);
    }
    return ReferenceText.plain(
        pattern.toString(), period == 1 ? hops[starts.getInt(move)].remark() : "");
  }

  private void addMove(int from, int to) {
    if (!hasSubscript(from, to)) {
      addHop(from);
      return;
    }
    int inside = hops[from].isOwnField() ? from + 1 : from;
    Places.Place place = places.get(from);
    Optional<ReferenceText> subscript = Optional.empty();
    if (place != null) {
      subscript = Optional.of(Subscripts.of(snapshot, nodes[inside], place));
    } else if (!isRuled(inside, to - 1)) {
      subscript = Subscripts.of(snapshot, nodes[inside], link(to - 1));
    }
    if (subscript.isPresent()) {
      add(from, to, subscript.get().after(receiver(from), hops[from].remark()), 1);
    } else {
      // The collection holds the object without containing it, as a sub-list does its parent's.
      addUnfolded(from, to);
    }
  }

  private void addUnfolded(int from, int to) {
    int at = from;
    while (at < to) {
      int end = at + 1;
      while (end < to && hops[end] == hops[at] && hops[at].field != null) {
        end++;
      }
      if (end - at == 1) {
        addHop(at);
      } else {
        add(at, end, ReferenceText.plain(hops[at].reference, ""), end - at);
      }
      at = end;
    }
  }

  private void addHop(int at) {
    Hop hop = hops[at];
    boolean element = hop.field == null && hop.isInsideCollection();
    String reference = element ? receiver(at) + link(at).label() : hop.reference;
    add(at, at + 1, ReferenceText.plain(reference, hop.remark()), 1);
  }

  private boolean hasSubscript(int from, int to) {
    return places.containsKey(from)
        || (hops[to - 1].role == Role.CONTENT && (to - from > 1 || isContainer(nodes[from])));
  }

  /** What a subscript is applied to: a field, or else the collection's class. */
  private String receiver(int from) {
    Hop hop = hops[from];
    return hop.isOwnField() ? hop.reference : hop.source.simpleName().replaceFirst("\\[]$", "");
  }

  private boolean isArray(int node) {
    return Containers.of(snapshot).kindOf(snapshot.objects().classOf(node))
        == Containers.Kind.ARRAY;
  }

  private boolean isContainer(int node) {
    Containers containers = Containers.of(snapshot);
    HeapClass type = snapshot.objects().classOf(node);
    return containers.kindOf(type) != Containers.Kind.NONE && !containers.isInternal(type);
  }

  private void add(int from, int to, ReferenceText wording, int repeats) {
    steps.add(
        new Step(
            nodes[to],
            link(from),
            IntArrayList.wrap(nodes).subList(from, to + 1),
            wording.reference(),
            wording.anonymous(),
            repeats,
            weakest(from, to),
            wording.remark(),
            false,
            List.of()));
  }

  private Strength weakest(int from, int to) {
    Strength weakest = Strength.STRONG;
    for (int at = from; at < to; at++) {
      if (snapshot.references().referentStrength(nodes[at]) != Strength.STRONG) {
        weakest = weakest.weakest(link(at).strength());
      }
    }
    return weakest;
  }

  private Link link(int at) {
    return finder.link(nodes[at], nodes[at + 1], allowed);
  }
}
