package dev.heapql.android.leaks;

import static java.util.Objects.requireNonNull;

import dev.heapql.NoteCode;
import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.android.Mapping;
import dev.heapql.android.accepted.AcceptedFile;
import dev.heapql.android.accepted.EntryMatching;
import dev.heapql.android.accepted.LeakSignature;
import dev.heapql.android.accepted.SignedCause;
import dev.heapql.android.leaks.CauseSearch.Explained;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the leaks of one search their signatures, and holds them to a file of accepted leaks. A
 * leak is accepted only if all its causes are; otherwise it is shown by the first that is not.
 */
public final class LeakGate {
  /** Each round searches the whole heap. */
  private static final int MOST_ROUNDS = 100;

  private static final Doubt TOO_MANY_CAUSES =
      new Doubt(
          "some leak is held in more than %s ways, and the rest were not looked at"
              .formatted(MOST_ROUNDS),
          "Fix some of them: 'all paths to' the object shows them.");

  private final Snapshot snapshot;
  private final AcceptedFile file;
  private final boolean findsAllCauses;
  private final Consumer<Doubt> doubts;

  /** The causes in the order in which they were found, each with its number of leaks. */
  private final Map<SignedCause, Integer> counts = new LinkedHashMap<>();

  private final Map<SignedCause, LeakSignature> signatures = new HashMap<>();
  private final Map<LeakSignature, SignedCause> causes = new LinkedHashMap<>();
  private Map<LeakSignature, LeakSignature> entryByCause = Map.of();

  /** By leaked object. Most queries without a file never read a signature. */
  private Lazy<Int2ObjectMap<SignedCause>> shown = new Lazy<>(Int2ObjectOpenHashMap::new);

  /**
   * A cause in the dump, or an entry of the file that has none.
   *
   * @param entry the one that accepts it, if any
   */
  public record Row(LeakSignature signature, int leaks, @Nullable LeakSignature entry) {}

  /**
   * @param findsAllCauses whether to look beyond the first cause of each leak even without a file
   */
  public LeakGate(
      Snapshot snapshot, AcceptedFile file, boolean findsAllCauses, Consumer<Doubt> doubts) {
    this.snapshot = snapshot;
    this.file = file;
    this.findsAllCauses = findsAllCauses || file.isGiven();
    this.doubts = doubts;
  }

  /**
   * Finds the causes, and replaces the path of each leak that should be shown by another.
   *
   * @param explainers makes an explainer for some paths
   * @return what explains the paths as they are now
   */
  LeakExplainer review(
      LeakPaths paths, CauseSearch search, Function<List<FoundPath>, LeakExplainer> explainers) {
    LeakExplainer explainer = explainers.apply(paths);
    if (!findsAllCauses) {
      shown = new Lazy<>(() -> byTarget(count(search.explain(paths, explainer))));
      return explainer;
    }
    List<Explained> first = count(search.explain(paths, explainer));
    List<Explained> further = furtherCauses(first, search, explainers);
    entryByCause = match(Stream.concat(first.stream(), further.stream()));

    Int2ObjectMap<SignedCause> byTarget = byTarget(first);
    boolean rerouted = false;
    for (Explained other : further) {
      int target = other.path().target();
      if (isAccepted(byTarget.get(target)) && !isAccepted(other.cause())) {
        byTarget.put(target, other.cause());
        paths.detour(other.path());
        rerouted = true;
      }
    }
    shown = new Lazy<>(() -> byTarget);
    return rerouted ? explainers.apply(paths) : explainer;
  }

  LeakSignature signatureOf(int target) {
    SignedCause cause = shown.get().get(target);
    return requireNonNull(signatures.get(cause));
  }

  boolean accepts(int target) {
    return file.isGiven() && isAccepted(shown.get().get(target));
  }

  /** Each cause, and then each entry that accepts none. */
  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    causes.forEach(
        (signature, cause) ->
            rows.add(
                new Row(signature, counts.getOrDefault(cause, 0), entryByCause.get(signature))));
    unusedEntries().forEach(entry -> rows.add(new Row(entry, 0, entry)));
    return rows;
  }

  /** Says what the keeper of the file should know. */
  public void tell(BiConsumer<NoteCode, String> notes) {
    for (LeakSignature entry : unusedEntries()) {
      notes.accept(
          NoteCode.ACCEPTED_LEAK_GONE,
          file.placeOf(entry) + " accepts a leak that does not occur: " + entry);
    }
    for (LeakSignature cause : causes.keySet()) {
      LeakSignature entry = entryByCause.get(cause);
      if (entry != null && !entry.withOrdinal(1).equals(cause.withOrdinal(1))) {
        notes.accept(
            NoteCode.OTHER,
            "%s is taken to accept '%s', which is how its cause reads in this build"
                .formatted(file.placeOf(entry), cause));
      } else if (entry == null && cause.ordinal() > 1 && hasEntry(cause.withOrdinal(1))) {
        notes.accept(
            NoteCode.OTHER,
            "'%s' now has more causes than are accepted, and the one that is shown may be an old one"
                .formatted(cause.withOrdinal(1)));
      }
    }
  }

  private Map<LeakSignature, LeakSignature> match(Stream<Explained> all) {
    Map<LeakSignature, FoundPath> examples = new HashMap<>();
    all.forEach(found -> examples.putIfAbsent(signatures.get(found.cause()), found.path()));
    OtherRoutes routes = new OtherRoutes(snapshot);
    return EntryMatching.entryByCause(
        file.entries(),
        causes,
        snapshot.options().names() instanceof Mapping,
        (entry, cause) -> routes.describes(entry, cause, requireNonNull(examples.get(cause))));
  }

  private List<Explained> furtherCauses(
      List<Explained> first,
      CauseSearch search,
      Function<List<FoundPath>, LeakExplainer> explainers) {
    List<Explained> further = new ArrayList<>();
    List<Explained> round = first;
    for (int number = 0; !round.isEmpty(); number++) {
      if (number == MOST_ROUNDS) {
        doubts.accept(TOO_MANY_CAUSES);
        break;
      }
      round = search.next(round, explainers);
      further.addAll(count(round.stream().filter(search::isFirst).toList()));
    }
    return further;
  }

  /** Numbers new causes by their sites, so that two dumps of one build number them alike. */
  private List<Explained> count(List<Explained> round) {
    round.forEach(found -> counts.merge(found.cause(), 1, Integer::sum));
    List<SignedCause> fresh =
        counts.keySet().stream()
            .filter(cause -> !signatures.containsKey(cause))
            .sorted(Comparator.comparing(SignedCause::site))
            .toList();
    for (SignedCause cause : fresh) {
      LeakSignature signature = cause.signature();
      while (causes.containsKey(signature)) {
        signature = signature.withOrdinal(signature.ordinal() + 1);
      }
      signatures.put(cause, signature);
      causes.put(signature, cause);
    }
    return round;
  }

  private static Int2ObjectMap<SignedCause> byTarget(List<Explained> round) {
    Int2ObjectMap<SignedCause> byTarget = new Int2ObjectOpenHashMap<>();
    round.forEach(found -> byTarget.put(found.path().target(), found.cause()));
    return byTarget;
  }

  private boolean isAccepted(SignedCause cause) {
    return hasEntry(requireNonNull(signatures.get(cause)));
  }

  private boolean hasEntry(LeakSignature signature) {
    return entryByCause.containsKey(signature);
  }

  private List<LeakSignature> unusedEntries() {
    Set<LeakSignature> used = new HashSet<>(entryByCause.values());
    return file.entries().stream().filter(entry -> !used.contains(entry)).toList();
  }
}
