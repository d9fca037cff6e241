package dev.heapql.query.builtin.sources;

import static dev.heapql.query.builtin.properties.AndroidProperties.nativeBytes;
import static dev.heapql.query.types.RowType.RETAINED_NATIVE;

import dev.heapql.analysis.buffers.Buffers;
import dev.heapql.analysis.duplicates.Copies;
import dev.heapql.analysis.duplicates.Duplicates;
import dev.heapql.analysis.growth.Growth;
import dev.heapql.analysis.loaders.Loader;
import dev.heapql.analysis.loaders.Loaders;
import dev.heapql.analysis.suspects.Suspect;
import dev.heapql.analysis.suspects.Suspects;
import dev.heapql.analysis.waste.Problem;
import dev.heapql.analysis.waste.Waste;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.trace.Traces;
import dev.heapql.query.builtin.properties.ObjectProperties;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sources that tell where memory can be saved, and who holds it. */
public final class AnalysisSources {
  private AnalysisSources() {}

  public static List<SourceDef> all() {
    return List.of(
        suspects(),
        duplicates(),
        waste().requiring(Waste.REQUIRED),
        buffers().requiring(Buffers.REQUIRED),
        loaders(),
        growth());
  }

  private static SourceDef suspects() {
    return SourceDef.of(
        new Doc(
            "suspects()",
            "Leak suspects: the objects, and the groups of objects of one class, that retain a twentieth of the heap or more. No byte counts for two of them.",
            "select share, holder, summary from suspects()"),
        context ->
            RowType.of(Suspect.class)
                .column("share", Type.PERCENT, Suspect::share)
                .column("bytes", Type.BYTES, Suspect::bytes)
                .column("count", Type.NUMBER, Suspect::count)
                .column("class", Type.CLASS, Suspect::type)
                .column("holder", Type.HOLDER, Suspect::holder)
                .column("summary", Type.TEXT, Suspect::summary)
                .hidden(RETAINED_NATIVE, Type.BYTES, nativeBytes(context, Suspect::nativeBytes))
                .hidden("contents", Type.TEXT, Suspect::contents)
                .hidden("object", Type.OBJECT, suspect -> new Ref(suspect.object()))
                .hidden("accumulation_point", Type.OBJECT, suspect -> Ref.orNull(suspect.point()))
                .column("path", Type.PATH, suspect -> suspect.path().get())
                .build(),
        arguments -> {
          Snapshot snapshot = arguments.snapshot();
          arguments.context().needDominators();
          return operands -> Suspects.in(snapshot);
        });
  }

  private static SourceDef duplicates() {
    return SourceDef.of(
        new Doc(
            "duplicates([set])",
            "The Strings and primitive arrays that have equal contents, a row for each content. `bytes` is what one shared copy would save.",
            "duplicates() limit 10"),
        AnalysisSources::duplicateRows,
        AnalysisSources::findDuplicates);
  }

  private static RowType duplicateRows(Context context) {
    return RowType.of(Copies.class)
        .column("bytes", Type.BYTES, Copies::bytes)
        .column("count", Type.NUMBER, Copies::count)
        .column("class", Type.CLASS, Copies::type)
        .column("length", Type.NUMBER, Copies::length)
        .column("holder", Type.HOLDER, Copies::holder)
        .column("text", Type.TEXT, copies -> unlessHidden(context, copies.text()))
        .hidden("object", Type.OBJECT, copies -> unlessHidden(context, new Ref(copies.member(0))))
        .hidden(
            "objects",
            Type.LIST,
            copies ->
                unlessHidden(context, Rows.view(copies.count(), i -> new Ref(copies.member(i)))))
        .build();
  }

  /** To know which objects are equal is to know a secret that equals a known text. */
  private static @Nullable Object unlessHidden(Context context, @Nullable Object value) {
    if (!context.snapshot().hidesSecrets()) {
      return value;
    }
    context.doubt(ContentState.HIDDEN.doubt("which objects are duplicates, and their text"));
    return null;
  }

  private static RowSource findDuplicates(Arguments arguments) {
    Context context = arguments.context();
    Snapshot snapshot = context.snapshot();
    Function<Operands, NodeSet> set = arguments.has(0) ? arguments.objects(0) : null;
    // Totals for the whole heap give nothing away, but a set of two would test a guess.
    Snapshot compared = set == null ? snapshot.withSecrets() : snapshot;
    return operands -> {
      Duplicates found =
          Duplicates.among(
              snapshot, compared, set == null ? context.visible() : set.apply(operands)::contains);
      if (found.withoutContent() > 0) {
        String count = Amounts.count(found.withoutContent());
        context.doubt(
            compared
                .objects()
                .contentState()
                .doubt("the contents of " + count + " of the strings and arrays to compare"));
      }
      return found;
    };
  }

  private static SourceDef waste() {
    return SourceDef.of(
        new Doc(
            "waste()",
            "Empty, sparse and boxed collections, by holder and class. `bytes` is what following the advice would save.",
            "waste() limit 10"),
        RowType.of(Waste.Finding.class)
            .column("bytes", Type.BYTES, finding -> finding.tally().bytes())
            .column("count", Type.NUMBER, finding -> finding.tally().count())
            .column("problem", Type.oneOf(Problem.values()), Waste.Finding::problem)
            .column("class", Type.CLASS, Waste.Finding::type)
            .column("holder", Type.HOLDER, Waste.Finding::holder)
            .hidden("advice", Type.TEXT, finding -> finding.problem().advice())
            .hidden("object", Type.OBJECT, finding -> new Ref(finding.tally().example()))
            .build(),
        AnalysisSources::findWaste);
  }

  private static RowSource findWaste(Arguments arguments) {
    Context context = arguments.context();
    Snapshot snapshot = context.snapshot();
    return operands -> {
      Waste.Report survey = Waste.in(snapshot);
      if (survey.unreadable() > 0) {
        String count = Amounts.count(survey.unreadable(), "collection", "collections");
        context.doubt(
            new Doubt(
                "the size of " + count + " cannot be read",
                "'instances(Collection) union instances(Map)' has them, with a null size."));
      }
      return survey.findings();
    };
  }

  private static SourceDef buffers() {
    return SourceDef.of(
        new Doc(
            "buffers()",
            "The direct buffers. Memory counts in `bytes` once, for its owner; a slice names that owner in `view_of`.",
            "select holder, sum(bytes) from buffers() group by holder"),
        RowType.of(Buffers.Buffer.class)
            .object("object", Buffers.Buffer::object)
            .column("bytes", Type.BYTES, Buffers.Buffer::bytes)
            .column("capacity", Type.BYTES, Buffers.Buffer::capacity)
            .column("kind", Type.oneOf(Buffers.Kind.values()), Buffers.Buffer::kind)
            .column("reachability", ObjectProperties.STRENGTH, Buffers.Buffer::reachability)
            .column("holder", Type.HOLDER, Buffers.Buffer::holder)
            .object("view_of", Buffers.Buffer::viewOf)
            .build(),
        arguments -> {
          Context context = arguments.context();
          Snapshot snapshot = context.snapshot();
          return operands -> new Buffers(snapshot, context.visible());
        });
  }

  private static SourceDef loaders() {
    return SourceDef.of(
        new Doc(
            "loaders()",
            "The class loaders, with the leaked ones first. `bytes` is what a loader, its classes and their instances retain.",
            "loaders()"),
        AnalysisSources::loaderRows,
        arguments -> {
          Context context = arguments.context();
          Snapshot snapshot = context.snapshot();
          context.needDominators();
          DefinedLifecycle lifecycle = new DefinedLifecycle(arguments);
          return operands ->
              Loaders.among(snapshot, context.visible(), lifecycle::isKnownDestroyed);
        });
  }

  private static RowType loaderRows(Context context) {
    return RowType.of(Loader.class)
        .object("object", Loader::object)
        .column("status", Type.oneOf(Loader.Status.values()), Loader::status)
        .column("bytes", Type.BYTES, Loader::bytes)
        .column("classes", Type.NUMBER, Loader::classes)
        .column("duplicates", Type.NUMBER, loader -> loader.duplicates().size())
        .column("instances", Type.NUMBER, Loader::instances)
        .column(
            "holder", Type.HOLDER, loader -> Loaders.holderOf(context.snapshot(), loader.object()))
        .column("name", Type.TEXT, loader -> nameOf(context, loader))
        .hidden("class", Type.CLASS, loader -> context.objects().classOf(loader.object()))
        .hidden("duplicate_classes", Type.listOf(Type.TEXT), Loader::duplicates)
        .hidden(
            "path",
            Type.PATH,
            loader -> Traces.of(context.snapshot()).traceTo(loader.object()).orElse(null))
        .build();
  }

  private static @Nullable String nameOf(Context context, Loader loader) {
    context.require(Loaders.REQUIRED_FOR_NAME);
    return context.values().text(Ref.orNull(Loaders.nameOf(context.snapshot(), loader.object())));
  }

  private static SourceDef growth() {
    return SourceDef.of(
        new Doc(
            "growth()",
            "How the objects of each holder and class changed since the baseline, an earlier dump, the most grown first.",
            "growth() limit 10"),
        RowType.of(Growth.Change.class)
            .column("holder", Type.TEXT.in(Vocabulary.HOLDER_ACROSS_DUMPS), Growth.Change::holder)
            .column("class", Type.TEXT.in(Vocabulary.CLASS_ACROSS_DUMPS), Growth.Change::className)
            .column("count_delta", Type.NUMBER, Growth.Change::countDelta)
            .column("shallow_delta", Type.BYTES, Growth.Change::shallowDelta)
            .column("count", Type.NUMBER, Growth.Change::count)
            .column("shallow", Type.BYTES, Growth.Change::shallow)
            .column("cause", Type.TEXT.in(Vocabulary.HOLDER_ACROSS_DUMPS), Growth.Change::cause)
            .hidden("object", Type.OBJECT, change -> Ref.orNull(change.example()))
            .hidden("path", Type.PATH, Growth.Change::path)
            .build(),
        arguments -> {
          Context context = arguments.context();
          Snapshot baseline = context.baseline().snapshot();
          Snapshot snapshot = context.snapshot();
          return operands -> Growth.between(baseline, snapshot, context.includesUnreachable());
        });
  }
}
