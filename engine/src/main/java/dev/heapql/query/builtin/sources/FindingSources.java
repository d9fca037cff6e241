package dev.heapql.query.builtin.sources;

import dev.heapql.ErrorCode;
import dev.heapql.analysis.findings.Finding;
import dev.heapql.analysis.findings.FindingKind;
import dev.heapql.analysis.findings.Findings;
import dev.heapql.analysis.findings.GrowthFindings;
import dev.heapql.analysis.findings.LeakFindings;
import dev.heapql.analysis.findings.LoaderFindings;
import dev.heapql.analysis.findings.OutOfMemory;
import dev.heapql.analysis.findings.Severity;
import dev.heapql.analysis.findings.SuspectFindings;
import dev.heapql.analysis.findings.ThreadWork;
import dev.heapql.android.leaks.Leaks;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.ContentState;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.DumpSeries;
import dev.heapql.query.catalog.QueryRule;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.types.Domain;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The source that runs every analysis and rule that can say what is wrong with a dump. */
public final class FindingSources {
  private static final Doubt NO_SERIES =
      new Doubt(
          "steady growth cannot be told from fewer than three whole dumps of one program",
          "Give more of them.");

  private final Context context;
  private final DefinedLifecycle lifecycle;
  private final DefinedLeakRules leakRules;
  private final List<FindingRule> rules;
  private final DefinedProperty bounded;
  private final ThreadWork work;
  private final DumpSeries series;

  private FindingSources(Arguments arguments) {
    this.context = arguments.context();
    this.lifecycle = new DefinedLifecycle(arguments);
    this.leakRules = new DefinedLeakRules(arguments);
    this.bounded = arguments.defined(DefinedProperty.BOUNDED);
    this.work = new DefinedWork(arguments);
    this.series = arguments.series();
    this.rules =
        arguments.rules(QueryRule.FINDING).stream()
            .map(rule -> new FindingRule(rule, context))
            .toList();
  }

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
                new Doc(
                    "findings()",
                    "What is wrong with the dump, the worst first: an OutOfMemoryError and its cause, leaks, suspects, backlogs and more. `query` digs further.",
                    "select severity, kind, holder, summary from findings()"),
                rowType(Stream.empty(), Domain.OPEN),
                FindingSources::bind)
            .requiring(Leaks.REQUIRED));
  }

  private static RowType rowType(Stream<String> kindsOfRules, Domain soughtKinds) {
    Stream<String> builtIn = Stream.of(FindingKind.values()).map(Enum::name);
    List<String> kinds = Stream.concat(builtIn, kindsOfRules).distinct().toList();
    return RowType.of(Finding.class)
        .column("severity", Type.oneOf(Severity.values()), Finding::severity)
        .column("kind", Type.oneOf(kinds).over(soughtKinds), Finding::kind)
        .column("summary", Type.TEXT, Finding::summary)
        .column("holder", Type.HOLDER, Finding::holder)
        .column("bytes", Type.BYTES, Finding::bytes)
        .object("object", Finding::object)
        .column("query", Type.TEXT, Finding::query)
        .build();
  }

  private static RowSource bind(Arguments arguments) {
    if (arguments.context().isWithinRule()) {
      throw new QueryError(
          ErrorCode.INVALID_DEFINITION,
          arguments.span(),
          "a rule of findings() cannot call findings()");
    }
    FindingSources source = new FindingSources(arguments);
    arguments.returns(rowType(source.rules.stream().map(FindingRule::kind), source::seekKind));
    arguments.context().needDominators();
    Lazy<List<Finding>> findings = new Lazy<>(source::find);
    return operands -> findings.get();
  }

  private List<Finding> find() {
    Snapshot snapshot = context.snapshot();
    if (snapshot.isHeapGraph()) {
      context.doubt(ContentState.ABSENT.doubt("the values that many findings rest on"));
    }
    Parallel.all(snapshot::dominators, snapshot::pathTree);
    List<Supplier<List<Finding>>> searches = new ArrayList<>();
    searches.add(() -> new SuspectFindings(snapshot, this::isBounded).all());
    searches.add(
        () ->
            LeakFindings.of(
                snapshot, LeakSources.find(context, lifecycle.withoutLoaders(), leakRules)));
    searches.add(() -> LoaderFindings.in(snapshot, lifecycle::isKnownDestroyed));
    if (context.dataset().hasBaseline()) {
      searches.add(() -> GrowthFindings.between(context.baseline().snapshot(), snapshot));
    }
    searches.add(series::steadyGrowth);
    rules.forEach(rule -> searches.add(rule::run));
    List<List<Finding>> found =
        context.isOnOneThread()
            ? searches.stream().map(Supplier::get).toList()
            : Parallel.map(searches.size(), index -> searches.get(index).get());
    List<Finding> diagnoses = found.stream().skip(1).flatMap(List::stream).toList();
    List<Finding> ranked = new Findings(snapshot).rank(diagnoses, found.get(0));
    List<Finding> all = OutOfMemory.explain(snapshot, ranked, work);
    if (all.isEmpty()) {
      context.note("nothing stands out; 'suspects()' shows where the memory is");
    }
    return all;
  }

  /**
   * A kind that compares dumps is never found without them, and that must not pass for an answer.
   */
  private void seekKind(Object kind, Context statement) {
    if (kind.equals(FindingKind.STEADY_GROWTH.name())) {
      statement.doubt(
          NO_SERIES, () -> series.isLongEnough() ? Optional.empty() : Optional.of(NO_SERIES));
    }
  }

  private boolean isBounded(int id) {
    return Boolean.TRUE.equals(bounded.reader().apply(id));
  }
}
