package dev.heapql.query.builtin.sources;

import dev.heapql.android.AndroidFacts;
import dev.heapql.model.Facts;
import dev.heapql.model.Snapshot;
import dev.heapql.model.collections.SystemProperties;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Detached;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The sources about a dump as a whole. */
public final class DumpSources {
  private static final Doubt UNREADABLE_PROPERTIES =
      new Doubt(
          "the dump has no table of system properties that HeapQL can read",
          "'fields(java.lang.System)' shows what it has.");

  /** Kept for each snapshot, as both binding and running a query may need them. */
  private record AllFacts(List<Facts.Fact> list) {
    AllFacts(Snapshot snapshot) {
      this(Stream.concat(Facts.of(snapshot).stream(), AndroidFacts.of(snapshot).stream()).toList());
    }
  }

  private DumpSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
            new Doc("info()", "Facts about the dump, what was assumed, and any damage.", "info()"),
            namedValues(Vocabulary.FACT),
            DumpSources::info),
        SourceDef.of(
            new Doc("properties()", "The system properties of the dumped VM.", "properties()"),
            namedValues(Vocabulary.OPEN),
            DumpSources::properties),
        SourceDef.of(
            new Doc(
                "baseline(query)",
                "Any query, run on the baseline, an earlier dump. Its objects come back as their values, or as text.",
                "baseline(select count(*) from objects())"),
            RowType.tuples(List.of(), List.of()),
            DumpSources::baseline),
        SourceDef.of(
            new Doc(
                "each(query)",
                "Any query, run on [every dump](fleet.md), with `dump` and `taken`, its time, before its own columns. Its objects come back as their values, or as text.",
                "select signature, count(distinct dump) n from each(leaks()) group by 1 order by n desc"),
            RowType.tuples(List.of(), List.of()),
            arguments -> arguments.onEachDump(0)));
  }

  /** The rows of {@code info()}. */
  public static List<Facts.Fact> facts(Snapshot snapshot) {
    return snapshot.part(AllFacts.class, AllFacts::new).list();
  }

  private static RowType namedValues(Vocabulary names) {
    return RowType.of(Facts.Fact.class)
        .column("name", Type.TEXT.in(names), Facts.Fact::name)
        .column("value", Type.ANY, Facts.Fact::value)
        .build();
  }

  private static RowSource info(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    return operands -> facts(snapshot);
  }

  private static RowSource properties(Arguments arguments) {
    Context context = arguments.context();
    Snapshot snapshot = arguments.snapshot();
    return operands -> {
      SystemProperties properties = SystemProperties.of(snapshot);
      if (!properties.areReadable()) {
        context.doubt(UNREADABLE_PROPERTIES);
      }
      if (properties.withoutText() > 0) {
        String count =
            Amounts.count(properties.withoutText(), "system property", "system properties");
        context.doubt(snapshot.objects().contentState().doubt("the text of " + count));
      }
      return properties.byName().entrySet().stream()
          .map(entry -> new Facts.Fact(entry.getKey(), entry.getValue()))
          .toList();
    };
  }

  private static RowSource baseline(Arguments arguments) {
    Arguments.Table table = arguments.onBaseline(0);
    arguments.returns(
        RowType.tuples(table.names(), table.types().stream().map(DumpSources::detached).toList()));
    Values values = table.context().values();
    return operands ->
        Rows.<Object[], Object[]>map(
            table.rows(),
            row -> Arrays.stream(row).map(value -> Detached.value(value, values)).toArray());
  }

  /** With only two dumps, a name can be checked against both when the query is bound. */
  private static Type detached(Type type) {
    if (type.kind() == Type.Kind.CLASS) {
      return Type.TEXT.in(Vocabulary.CLASS_ACROSS_DUMPS);
    }
    if (type.kind() == Type.Kind.TEXT) {
      return type.in(
          type.vocabulary() == Vocabulary.HOLDER
              ? Vocabulary.HOLDER_ACROSS_DUMPS
              : Vocabulary.OPEN);
    }
    return type.kind() == Type.Kind.LIST ? type : Detached.type(type);
  }
}
