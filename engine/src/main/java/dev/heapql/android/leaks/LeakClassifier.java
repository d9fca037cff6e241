package dev.heapql.android.leaks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.References;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.StableNames;
import dev.heapql.model.trace.Trace;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the pattern of a leak in the part of its trace that is under suspicion. Steps go by
 * their index. Each is a reference, from the object of the step before to its own.
 */
final class LeakClassifier {
  private static final int NONE = -1;
  private static final Pattern LISTENER_NAME =
      Pattern.compile(
          "listener|observer|callback|subscriber|receiver|watcher", Pattern.CASE_INSENSITIVE);

  /** The advice of these takes one entry out of a mechanism's collection, and leaves the rest. */
  private static final Set<String> ENDED_ONE_BY_ONE =
      Set.of(LeakPattern.LISTENER, LeakPattern.EXECUTOR_TASK, LeakPattern.THREAD_LOCAL);

  private static final String ELEMENT_ADVICE =
      "A collection that lives longer holds an element until that is taken out. Remove or unregister it when its owner's life ends.";
  private static final String OWN_KEY_ADVICE =
      "A WeakHashMap holds its values strongly, and this value holds its own key, so the entry is never dropped. Let the value hold the key by a WeakReference, or remove the entry when the key's life ends.";

  private final HeapObjects objects;
  private final References references;
  private final ApplicationCode application;
  private final LeakRules rules;
  private final Root root;
  private final List<Trace.Step> steps;
  private final boolean rootIsSuspect;
  private final int first;
  private final int last;

  /** By step: the number of hops from its object to the end of the path. */
  private final int[] hopsToTarget;

  /**
   * A pattern, and what to do about it.
   *
   * @param firstSuspect the step from which all references are suspects
   * @param blamed the step that the advice takes away
   * @param fixes any one of which is what the advice asks for
   */
  record Match(String pattern, String advice, int firstSuspect, int blamed, List<Fix> fixes) {}

  /**
   * The suspects are the references between two steps. If no step is known not to leak, {@code
   * lastNotLeaking} is -1.
   */
  LeakClassifier(
      Snapshot snapshot,
      LeakRules rules,
      Root root,
      List<Trace.Step> steps,
      int lastNotLeaking,
      int firstLeaking) {
    this.objects = snapshot.objects();
    this.references = snapshot.references();
    this.application = ApplicationCode.of(snapshot);
    this.rules = rules;
    this.root = root;
    this.steps = steps;
    this.rootIsSuspect = lastNotLeaking < 0;
    this.first = Math.max(1, lastNotLeaking + 1);
    this.last = firstLeaking;
    this.hopsToTarget = new int[steps.size()];
    for (int at = steps.size() - 1; at > 0; at--) {
      hopsToTarget[at - 1] = hopsToTarget[at] + steps.get(at).nodes().size() - 1;
    }
  }

  /** Names, which only hint, come after mechanisms. */
  Match match() {
    int inactive = inactiveKeptByApplication();
    int end = inactive == NONE ? last : inactive;
    IntPredicate mayListen = at -> at != inactive || isNamedLikeListener(fieldNameAt(at));
    return nearestMechanism()
        .or(() -> listener(end, mayListen.and(this::isSubscript)))
        .or(this::heldByRoot)
        .or(() -> listener(end, mayListen.and(at -> !isFollowedByOwnField(at, end))))
        .orElseGet(() -> plainField(end, inactive == NONE));
  }

  /** The application can change its own fields, so no pattern clears one of suspicion. */
  boolean isSuspect(int at, Match match) {
    Link link = steps.get(at).link();
    return at >= first
        && at <= last
        && link != null
        && !link.isImplicit()
        && (at >= match.firstSuspect() || isOwnField(at));
  }

  /**
   * Mechanisms nest, as when RxJava posts a message. The one nearest to the leaked object is the
   * one that its owner used. If that has ended, those around it of its own kind have too.
   */
  private Optional<Match> nearestMechanism() {
    Set<String> ended = new HashSet<>();
    for (int at = last; at >= first; at--) {
      String pattern = patternAt(at);
      if (pattern == null) {
        if (isOwnField(at) && isSubscript(at) && isNamedLikeListener(fieldNameAt(at))) {
          return Optional.empty();
        }
      } else if (rules.isInactive(sourceAt(at))) {
        ended.add(pattern);
      } else if (!ended.contains(pattern)) {
        return Optional.of(mechanism(at, pattern));
      }
    }
    return Optional.empty();
  }

  /** Of the parts of one mechanism, such as a coroutine's frames, the first is what it waits in. */
  private Match mechanism(int nearest, String nearestPattern) {
    int handle = rules.handleOf(sourceAt(nearest));
    int outermost =
        IntStream.range(first, nearest)
            .filter(at -> patternAt(at) != null && rules.handleOf(sourceAt(at)) == handle)
            .findFirst()
            .orElse(nearest);
    String pattern = requireNonNullElse(patternAt(outermost), nearestPattern);
    String advice = rules.adviceOf(sourceAt(outermost));
    if (advice == null && pattern.equals(nearestPattern)) {
      advice = rules.adviceOf(sourceAt(nearest));
    }
    advice = advice == null ? rules.adviceFor(pattern) : advice;
    Field keeper = nearest > first && isOwnField(nearest - 1) ? fieldAt(nearest - 1) : null;
    if (keeper != null && Boolean.TRUE.equals(rules.isActive(sourceAt(nearest)))) {
      advice += " Then let go of it: " + nameOf(keeper) + " would keep it even so.";
    }
    List<Fix> fixes = new ArrayList<>(clearing(nearest));
    boolean endsOneEntry =
        ENDED_ONE_BY_ONE.contains(pattern) && isSubscript(nearest) && nearest == last - 1;
    Fix.Element entry = endsOneEntry ? elementAt(nearest) : null;
    fixes.add(new Fix(Fix.Kind.END, sourceAt(nearest), hopsToTarget[nearest - 1], entry));
    // Where the path passes the handle itself, as it does the window manager, that is the holder.
    int firstSuspect = sourceAt(outermost) == handle ? outermost : nearest;
    return new Match(pattern, advice, firstSuspect, nearest, fixes);
  }

  /** The step to a finished mechanism. Nothing behind it matters, as it should not be kept. */
  private int inactiveKeptByApplication() {
    boolean isKept = false;
    for (int at = first; at < last; at++) {
      isKept |= isOwnField(at);
      if (isKept && rules.isInactive(steps.get(at).object())) {
        return at;
      }
    }
    return NONE;
  }

  private Optional<Match> heldByRoot() {
    if (!rootIsSuspect) {
      return Optional.empty();
    }
    List<Fix> fixes = new ArrayList<>();
    fixes.add(new Fix(Fix.Kind.CLEAR_REFERENCE, root.object(), hopsToTarget[0]));
    if (root.kind() == RootKind.JNI_GLOBAL) {
      boolean isBinder = objects.classOf(root.object()).isA("android.os.Binder");
      if (isBinder && first <= last) {
        fixes.addAll(clearing(first));
      }
      return Optional.of(
          usual(isBinder ? LeakPattern.BINDER_STUB : LeakPattern.JNI_GLOBAL, first, fixes));
    }
    if (root.kind() != RootKind.THREAD_OBJECT && !root.kind().isLocal()) {
      return Optional.empty();
    }
    int thread = root.thread() == HeapObjects.NONE ? root.object() : root.thread();
    fixes.add(new Fix(Fix.Kind.END, thread, Integer.MAX_VALUE));
    return Optional.of(usual(LeakPattern.RUNNING_THREAD, first, fixes));
  }

  private Optional<Match> listener(int end, IntPredicate eligible) {
    for (int at = first; at <= end; at++) {
      // A screen that is called after its listeners is not thereby one of them.
      boolean classTells = at < last || isSubscript(at);
      String className = classTells ? ownName(objects.classOf(steps.get(at).object())) : "";
      if (eligible.test(at) && isNamedLikeListener(fieldNameAt(at) + " " + className)) {
        int element = innermostElement(at, end);
        String advice = rules.adviceFor(LeakPattern.LISTENER);
        return Optional.of(new Match(LeakPattern.LISTENER, advice, at, element, clearing(element)));
      }
    }
    return Optional.empty();
  }

  /**
   * In a chain of the application's objects, all but the last may well be meant to stay. So the
   * last of its fields is the one to clear, unless the chain hangs from a collection of its own.
   */
  private Match plainField(int end, boolean capturesCount) {
    int own =
        IntStream.rangeClosed(first, end)
            .filter(at -> isOwnField(at) && !leavesNode(at))
            .max()
            .orElse(NONE);
    int blamed = own == NONE ? first : own;
    List<Field> fields = new ArrayList<>();
    for (int at = blamed; at <= end; at++) {
      Optional.ofNullable(fieldAt(at)).ifPresent(fields::add);
    }
    String pattern = LeakPattern.FIELD;
    if (capturesCount && fields.stream().anyMatch(field -> !field.capture().isEmpty())) {
      pattern = LeakPattern.INNER_CLASS;
    } else if (fields.stream().anyMatch(Field::isStatic)) {
      pattern = LeakPattern.STATIC_FIELD;
    }
    int collection =
        IntStream.rangeClosed(first, own)
            .filter(at -> isOwnField(at) && !leavesNode(at))
            .filter(at -> isSubscript(at) || (at + 1 < own && wrapsCollection(at)))
            .max()
            .orElse(NONE);
    if (collection != NONE) {
      int element = innermostElement(isSubscript(collection) ? collection : collection + 1, end);
      String advice = holdsOwnKey(element) ? OWN_KEY_ADVICE : ELEMENT_ADVICE;
      return new Match(pattern, advice + fieldToFix(collection), first, element, clearing(element));
    }
    List<Fix> fixes = new ArrayList<>();
    IntStream.rangeClosed(first, Math.min(blamed, last)).forEach(at -> fixes.addAll(clearing(at)));
    if (rootIsSuspect) {
      fixes.add(new Fix(Fix.Kind.CLEAR_REFERENCE, root.object(), hopsToTarget[0]));
    }
    String advice = rules.adviceFor(pattern) + (own == NONE ? "" : fieldToFix(own));
    return new Match(pattern, advice, first, own == NONE ? last : own, fixes);
  }

  /** Whether a step is to a library's object with a collection in it, such as an LruCache. */
  private boolean wrapsCollection(int at) {
    return isSubscript(at + 1) && !isOwnField(at + 1);
  }

  private String fieldToFix(int at) {
    return " The field to fix is " + nameOf(requireNonNull(fieldAt(at))) + ".";
  }

  /** Of collections in collections, such as a map of lists, the step to the last one's element. */
  private int innermostElement(int collection, int end) {
    int at = collection;
    while (at < end && isSubscript(at) && isSubscript(at + 1) && isInCollection(at + 1)) {
      at++;
    }
    return at;
  }

  /** Whether a step starts at a collection, and not at an object with one in a field. */
  private boolean isInCollection(int at) {
    return !steps.get(at).anonymousReference().split("\\[", 2)[0].contains(".");
  }

  /** Whether a step is to the value of a weak key that the rest of the path leads to. */
  private boolean holdsOwnKey(int at) {
    List<Trace.Step> rest = steps.subList(at, steps.size());
    IntList nodes = steps.get(at).nodes();
    int entry = nodes.getInt(nodes.size() - 2);
    if (!objects.classOf(entry).isA("java.util.WeakHashMap$Entry")) {
      return false;
    }
    int key = objects.field("referent").reference(entry);
    return rest.stream().anyMatch(step -> step.object() == key);
  }

  private Match usual(String pattern, int firstSuspect, List<Fix> fixes) {
    return new Match(pattern, rules.adviceFor(pattern), firstSuspect, last, fixes);
  }

  /** From a collection, one removes the element, and the others stay. */
  private List<Fix> clearing(int at) {
    Trace.Step step = steps.get(at);
    if (isSubscript(at) && step.nodes().size() > 2) {
      int collection = step.nodes().getInt(1);
      return List.of(
          new Fix(Fix.Kind.REMOVE_ELEMENT, collection, hopsToTarget[at - 1] - 1, elementAt(at)));
    }
    return List.of(
        new Fix(Fix.Kind.CLEAR_REFERENCE, step.nodes().getInt(1), hopsToTarget[at - 1] - 1),
        new Fix(Fix.Kind.CLEAR_REFERENCE, step.object(), hopsToTarget[at]));
  }

  private Fix.Element elementAt(int at) {
    return new Fix.Element(steps.get(at).object(), hopsToTarget[at]);
  }

  private @Nullable String patternAt(int at) {
    Field field = fieldAt(at);
    return rules.patternOf(
        sourceAt(at), field == null ? "" : field.name(), steps.get(last).object());
  }

  /** Whether the application's authors declared the field, which a compiler's captures are not. */
  private boolean isOwnField(int at) {
    Link link = steps.get(at).link();
    Field field = link == null || link.isImplicit() ? null : link.field();
    return field != null && field.capture().isEmpty() && application.contains(field.owner());
  }

  /** A node of the application's own list or tree is no more to blame than one of the JDK's. */
  private boolean leavesNode(int at) {
    int source = sourceAt(at);
    HeapClass type = objects.classOf(source);
    if (objects.asClass(source) != null) {
      return false;
    }
    return (at > 1 && objects.classOf(sourceAt(at - 1)) == type)
        || steps.get(at - 1).repeats() > 1
        || references.fieldsOf(type).stream()
            .map(field -> objects.reference(source, field))
            .anyMatch(
                next ->
                    next != HeapObjects.NONE && next != source && objects.classOf(next) == type);
  }

  private boolean isFollowedByOwnField(int at, int end) {
    return isOwnField(at) && IntStream.rangeClosed(at + 1, end).anyMatch(this::isOwnField);
  }

  private boolean isSubscript(int at) {
    return steps.get(at).reference().endsWith("]");
  }

  private int sourceAt(int at) {
    return steps.get(at - 1).object();
  }

  private @Nullable Field fieldAt(int at) {
    Link link = steps.get(at).link();
    return link == null ? null : link.field();
  }

  /** Empty for a capture, whose name is the compiler's or that of any variable. */
  private String fieldNameAt(int at) {
    Field field = fieldAt(at);
    return field == null || !field.capture().isEmpty() ? "" : field.name();
  }

  private static String nameOf(Field field) {
    return StableNames.ofCode(field.qualifiedName());
  }

  private static boolean isNamedLikeListener(String names) {
    return LISTENER_NAME.matcher(names).find();
  }

  /** Without the outer classes, whose names say nothing of what a nested one is. */
  private static String ownName(HeapClass type) {
    return type.simpleName().substring(type.simpleName().lastIndexOf('$') + 1);
  }
}
