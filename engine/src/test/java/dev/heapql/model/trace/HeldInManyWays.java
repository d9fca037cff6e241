package dev.heapql.model.trace;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Holds a numbered target in each way that a trace must tell. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable"})
final class HeldInManyWays {
  static final int MEMBERS = 3000;

  record Target(String name) {}

  record Member(int number) {}

  record Link(Link next, Object load) {}

  record Ping(Object pong) {}

  record Pong(Object ping) {}

  record Branch(List<Branch> children, Object load) {}

  /** Many collide, so that buckets become chains and trees. */
  record Key(int number) {
    @Override
    public int hashCode() {
      return number % 100 < 50 ? 0 : number / 4;
    }
  }

  static final class Outer {
    final Target target = new Target("outer");

    final class Inner {
      Object outer() {
        return Outer.this;
      }
    }
  }

  static Object byName;
  static Object byUnit;
  static Object byKey;
  static IdentityHashMap<Object, Object> identities = new IdentityHashMap<>();
  static Object single;
  static Object list;
  static Object window;
  static Object linked;
  static Object ring;
  static Object set;
  static Object grid;
  static Object chain;
  static Object rally;
  static Object inner;
  static Object lambda;
  static Object softly;
  static Object hashed;
  static Object concurrent;
  static Object sorted;
  static Object queued;
  static Object homemade;
  static Object tree;

  private HeldInManyWays() {}

  public static void main(String[] arguments) {
    inCollections();
    inChains();
    inCrowds();
    inner = new Outer().new Inner();
    Target captured = new Target("captured");
    lambda = (Supplier<Object>) () -> captured;
    softly = new SoftReference<>(new Target("soft"));
  }

  private static void inCollections() {
    byName =
        Collections.unmodifiableMap(new HashMap<>(Map.of("café \"1\"\n", new Target("named"))));
    byUnit = new EnumMap<>(Map.of(TimeUnit.DAYS, new Target("enum")));
    byKey = new TreeMap<>(Map.of(42, new Target("numbered")));
    identities.put(new Target("key"), "value");
    single = Map.of(String.class, new Target("single"));
    List<Object> padded = new ArrayList<>(Collections.nCopies(MEMBERS, "padding"));
    padded.set(2500, new Target("listed"));
    list = padded;
    window =
        new ArrayList<>(List.of(new Target("outside"), "a", new Target("inside"))).subList(1, 3);
    linked = new LinkedList<>(List.of("a", "b", "c", new Target("linked"), "e"));
    Deque<Object> deque = new ArrayDeque<>(List.of("last"));
    deque.addFirst(new Target("ring"));
    deque.addFirst("first");
    ring = deque;
    set = new HashSet<>(Set.of(new Target("member")));
    grid = new Object[][] {{}, {null, null, new Target("cell")}};
  }

  private static void inChains() {
    Link link = new Link(null, new Target("chained"));
    for (int i = 0; i < 49_998; i++) {
      link = new Link(link, null);
    }
    chain = link;
    Object ball = new Target("rallied");
    for (int i = 0; i < 1000; i++) {
      ball = new Ping(new Pong(ball));
    }
    rally = ball;
  }

  private static void inCrowds() {
    Map<Key, Member> plain = new LinkedHashMap<>();
    Map<Key, Member> shared = new ConcurrentHashMap<>();
    Map<Integer, Member> ordered = new TreeMap<>();
    List<Member> queue = new LinkedList<>();
    Link link = null;
    Branch branch = new Branch(List.of(), null);
    for (int i = 0; i < MEMBERS; i++) {
      plain.put(new Key(i), new Member(i));
      shared.put(new Key(i), new Member(i));
      ordered.put(i, new Member(i));
      queue.add(new Member(i));
      link = new Link(link, new Member(i));
      branch = new Branch(new ArrayList<>(List.of(branch)), new Member(i));
    }
    hashed = plain;
    concurrent = shared;
    sorted = ordered;
    queued = queue;
    homemade = link;
    tree = branch;
  }
}
