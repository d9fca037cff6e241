package dev.heapql.query.bind.fleet;

import dev.heapql.analysis.growth.DumpSummary;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Dataset;
import dev.heapql.work.Amounts;
import dev.heapql.work.Lazy;
import dev.heapql.work.Lifetime;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The dumps that {@code each(…)} reads. All the heaps of one fleet share it. */
public final class DumpSet {
  public static final DumpSet NONE = new DumpSet(List.of(), 1, List.of());

  private final List<Member> members;
  private final int mostAtOnce;
  private final List<Path> passedOver;

  /** By whether they were made from the view without secrets. */
  private final Map<Boolean, Lazy<List<DumpSummary>>> summaries = new ConcurrentHashMap<>();

  /** A dump that is not open. */
  public interface Member {
    /** What the column {@code dump} has for it. */
    String name();

    Path file();

    /** Opens it for a query that may keep so many bytes. The caller closes it. */
    Opened open(long queryMemory);
  }

  /** A dump, and the definitions that a session on it starts with. */
  public record Opened(
      Member member,
      Dataset dataset,
      Definitions initial,
      Lifetime lifetime,
      Runnable requireUnchanged)
      implements AutoCloseable {
    @Override
    public void close() {
      lifetime.close();
    }
  }

  /**
   * The files that were passed over are in its folders, and are neither dumps nor mappings by their
   * names.
   */
  public DumpSet(List<Member> members, int mostAtOnce, List<Path> passedOver) {
    this.passedOver = passedOver;
    this.members = members;
    this.mostAtOnce = mostAtOnce;
  }

  public List<Member> members() {
    return members;
  }

  void noteFilesPassedOver(Context context) {
    if (!passedOver.isEmpty()) {
      context.note(
          "passed over "
              + Amounts.count(
                  passedOver.size(),
                  "file that is not named like a dump:",
                  "files that are not named like dumps, such as")
              + " "
              + passedOver.get(0));
    }
  }

  /** How many of them may be open at once. */
  int mostAtOnce() {
    return mostAtOnce;
  }

  /** They are made once, as {@code findings()} on each of the dumps needs them all. */
  List<DumpSummary> summaries(boolean hidesSecrets, Supplier<List<DumpSummary>> make) {
    return summaries.computeIfAbsent(hidesSecrets, absent -> new Lazy<>(List::of)).orCompute(make);
  }
}
