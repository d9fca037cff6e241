package dev.heapql.cli.report;

import static dev.heapql.cli.report.ReportMedium.nameOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.OutputFile;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.ReportFiles;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.sections.DumpFacts;
import dev.heapql.cli.sections.FindingCards;
import dev.heapql.cli.sections.LeakCards;
import dev.heapql.cli.sections.SuspectCards;
import dev.heapql.cli.sections.TableSections;
import dev.heapql.cli.sections.TreeOutline;
import dev.heapql.cli.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Decides which sections a report has, has them written, and saves the page. */
public final class Report {
  /**
   * A section has threads of its own. With more sections than this, the JIT's threads get so little
   * time that the analyses run in code that it has yet to optimize.
   */
  private static final int SECTIONS_AT_ONCE =
      Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

  /**
   * These run one after another beside the rest. The findings need the suspects too, and share a
   * search that is under way. The tree keeps only one thread busy.
   */
  private static final Set<String> ALONGSIDE = Set.of("suspects", "tree");

  private final Dump dump;

  /** What every section reads. Nothing else keeps the heap's text off the page. */
  private final Heap heap;

  private final ReportOptions options;
  private final ReportMedium medium;
  private final Cancellation cancellation;
  private final DumpFacts facts = new DumpFacts();
  private final List<Section> sections = new ArrayList<>();
  private final Map<String, Runnable> work = new LinkedHashMap<>();
  private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();

  private Report(Runner runner, Dump dump, ReportOptions options) {
    this.dump = dump;
    this.heap = options.showsText() ? dump.heap() : dump.heap().withoutSecrets();
    this.options = options;
    this.medium = new ReportMedium(options, runner.definitions().rules(dump));
    this.cancellation = runner.watchdog().current().cancellation();
  }

  /** Where the page goes. This refuses any of the run's other files, and what is no report. */
  public static OutputFile claim(Path path, List<Path> others) {
    return ReportFiles.claim("--report", path, Page.SIGNATURE, others);
  }

  /** Must be called within a task of the watchdog. */
  public static void write(Runner runner, Dump dump, ReportOptions options, OutputFile file) {
    file.prepare();
    Report report = new Report(runner, dump, options);
    Page page = report.page();
    file.madeFrom(dump.heap()).write(stream -> stream.write(page.render().getBytes(UTF_8)));
    page.facts()
        .damage()
        .ifPresent(
            damage -> runner.io().note("the dump is damaged, and the report says so: " + damage));
    report.failures.forEach(failure -> runner.fail(failure, dump.name(), ""));
    runner.io().tell(Style.FAINT, "", "Wrote " + file);
  }

  private Page page() {
    // The log is read first: a wrong name should not have to wait for the dump's index.
    Optional<Section> gc = options.gcLog().map(log -> section("gc", "GC log"));
    gc.ifPresent(GcSection::write);
    if (heap.file().isEmpty()) {
      return new Page(nameOf(options.gcLog().orElseThrow()), facts, gc.stream().toList(), medium);
    }
    plan("findings", "Findings", FindingCards::write);
    Section summary = section("summary", "Summary");
    sections.add(summary);
    work.put(summary.id, () -> facts.read(summary));
    planCauses();
    gc.ifPresent(sections::add);
    planContents();
    doWork();
    sections.stream()
        .filter(section -> section != summary)
        .forEach(section -> section.leaveDoubtsTo(summary));
    sections.removeIf(Section::isOmitted);
    return new Page(nameOf(Path.of(dump.name())), facts, sections, medium);
  }

  private void planCauses() {
    plan("suspects", "Suspects", SuspectCards::write);
    plan("leaks", "Leaks", LeakCards::write);
    options
        .baseline()
        .ifPresent(
            baseline ->
                plan(
                    "growth",
                    "Growth",
                    section -> TableSections.growth(section, nameOf(baseline))));
  }

  private void planContents() {
    plan("tree", "Dominator tree", TreeOutline::ofHeap);
    plan("histogram", "Histogram", TableSections::histogram);
    plan("threads", "Threads", TableSections::threads);
    plan("waste", "Waste", TableSections::waste);
    plan(
        "duplicates",
        "Duplicates",
        section -> TableSections.duplicates(section, options.showsText()));
    plan("bitmaps", "Bitmaps", TableSections::bitmaps);
    plan("buffers", "Direct buffers", TableSections::buffers);
    plan("loaders", "Class loaders", TableSections::loaders);
    if (options.showsText()) {
      plan("properties", "System properties", TableSections::properties);
    }
  }

  private void plan(String id, String title, Consumer<Section> writer) {
    Section section = section(id, title);
    sections.add(section);
    work.put(id, () -> fill(section, writer));
  }

  private Section section(String id, String title) {
    return new Section(id, title, this::run, medium);
  }

  private Result run(String query) {
    Query prepared = heap.prepare(query).with(cancellation);
    return prepared.with("log", options.gcLog().orElse(null)).run();
  }

  /** One analysis that fails, as on a strange dump, does not cost the reader all the others. */
  private void fill(Section section, Consumer<Section> writer) {
    try {
      writer.accept(section);
    } catch (HeapQlException e) {
      if (e.kind() != HeapQlException.Kind.WRONG_QUERY) {
        throw e;
      }
      section.html.add("p.damage", "This section could not be made. Its query shows why.");
      failures.add(
          Failure.usage("the report lacks its section '" + section.title + "': " + e.getMessage()));
    }
  }

  /** Each analysis has single-threaded phases, and those of different ones can overlap. */
  private void doWork() {
    ExecutorService pool = Executors.newFixedThreadPool(options.overlaps() ? SECTIONS_AT_ONCE : 1);
    ExecutorService side = options.overlaps() ? Executors.newSingleThreadExecutor() : pool;
    try {
      List<CompletableFuture<Void>> started = new ArrayList<>();
      work.forEach(
          (id, task) ->
              started.add(CompletableFuture.runAsync(task, ALONGSIDE.contains(id) ? side : pool)));
      started.forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw Failure.of(requireNonNull(e.getCause()));
    } finally {
      pool.shutdownNow();
      side.shutdownNow();
    }
  }
}
