package dev.heapql.analysis.findings;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.analysis.suspects.Suspect;
import dev.heapql.analysis.suspects.Suspects;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.trace.Holders;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Judges which leak suspects are more than a program's ordinary bulk. */
public final class SuspectFindings {
  /** Any framework has a few megabytes in one place, which is much of a heap that does nothing. */
  private static final long MORE_THAN_FRAMEWORKS = 16 << 20;

  private static final long MORE_THAN_TABLES = 64 << 20;
  private static final int MOST_WRAPPERS = 5;

  private static final double OVERWHELMING_SHARE = 70;
  private static final double DOMINANT_SHARE = 40;
  private static final double LARGE_SHARE = 20;

  private final Snapshot snapshot;
  private final IntPredicate isBounded;
  private final HeapUsage usage;
  private final boolean isNearlyFull;

  /**
   * @param isBounded whether an object is known not to grow further, as a full cache is
   */
  public SuspectFindings(Snapshot snapshot, IntPredicate isBounded) {
    this.snapshot = snapshot;
    this.isBounded = isBounded;
    this.usage = HeapUsage.of(snapshot);
    this.isNearlyFull = usage.isNearlyFull();
  }

  public List<Finding> all() {
    return Suspects.in(snapshot).stream().filter(this::isWorthTelling).map(this::finding).toList();
  }

  private boolean isWorthTelling(Suspect suspect) {
    return suspect.culprit().isApplication()
        || suspect.inner() != null
        || suspect.bytes() >= MORE_THAN_FRAMEWORKS
        || isProblem(suspect)
        || (suspect.share() >= DOMINANT_SHARE && !isCode(suspect.type()));
  }

  private Finding finding(Suspect suspect) {
    return new Finding(
        Severity.problemIf(isProblem(suspect)),
        FindingKind.SUSPECT.name(),
        suspect.description()
            + (!isNearlyFull && isBounded(suspect) ? "Its size is bounded." : suspect.advice()),
        suspect.inner() != null ? suspect.inner().name() : suspect.holder(),
        suspect.bytes(),
        suspect.object(),
        queryFor(suspect));
  }

  private boolean isProblem(Suspect suspect) {
    if (!snapshot.reachability().isStrong(suspect.object())) {
      return false;
    }
    if (isNearlyFull) {
      return suspect.share() >= LARGE_SHARE;
    }
    return suspect.share() >= DOMINANT_SHARE
        && suspect.bytes() >= MORE_THAN_FRAMEWORKS
        && isMoreThanData(suspect)
        && mayGrow(suspect);
  }

  /** A service may well keep a table of some megabytes, in a heap that has room for ten of them. */
  private boolean isMoreThanData(Suspect suspect) {
    return suspect.share() >= OVERWHELMING_SHARE
        || suspect.bytes() >= Math.min(MORE_THAN_TABLES, usage.limit().orElse(Long.MAX_VALUE) / 5);
  }

  /** A library's one large object, such as a model of the database, is its bulk and no pile. */
  private boolean mayGrow(Suspect suspect) {
    boolean isPile =
        suspect.count() > 1
            || suspect.isChain()
            || Containers.of(snapshot).kindOf(suspect.type()) != Containers.Kind.NONE;
    return (isPile || suspect.culprit().isApplication())
        && !isCode(suspect.type())
        && !isBounded(suspect);
  }

  /** The suspect may be a part of what is bounded, or a wrapper around it. */
  private boolean isBounded(Suspect suspect) {
    Holders holders = Holders.of(snapshot);
    IntStream above =
        new Blame(snapshot)
            .ancestorsOf(suspect.object())
            .takeWhile(outer -> !holders.isBoundary(outer));
    IntStream below =
        IntStream.iterate(suspect.object(), id -> id != HeapObjects.NONE, this::wrappedBy)
            .limit(MOST_WRAPPERS);
    return IntStream.concat(above, below).anyMatch(isBounded);
  }

  /** The object in a field that has most of what an object retains, or NONE. */
  private int wrappedBy(int id) {
    HeapObjects objects = snapshot.objects();
    if (!objects.hasInstanceFields(id)) {
      return HeapObjects.NONE;
    }
    return snapshot.references().fieldsOf(objects.classOf(id)).stream()
        .mapToInt(field -> objects.reference(id, field))
        .filter(part -> part != HeapObjects.NONE && snapshot.dominators().dominator(part) == id)
        .filter(part -> 2 * snapshot.retained(part) > snapshot.retained(id))
        .findFirst()
        .orElse(HeapObjects.NONE);
  }

  private static boolean isCode(HeapClass type) {
    return type.isA("java.lang.Class")
        || type.isA("java.lang.ClassLoader")
        || type.isA("java.util.zip.ZipFile$Source");
  }

  private String queryFor(Suspect suspect) {
    if (suspect.count() > 1
        && suspect.type().isA("java.lang.Thread")
        && !suspect.culprit().isApplication()) {
      return "select count, state, names, app_frame from stacks()";
    }
    HeapObjects objects = snapshot.objects();
    String object = Finding.literal(objects, suspect.object());
    boolean hasParts =
        suspect.count() == 1
            && 2 * snapshot.sizes().shallow(suspect.object()) < suspect.bytes()
            && 2 * snapshot.retained(suspect.object()) > suspect.bytes();
    return hasParts ? "histogram(retained(" + object + ")) limit 10" : "paths to " + object;
  }
}
