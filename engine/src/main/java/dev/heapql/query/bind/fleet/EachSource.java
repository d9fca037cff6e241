package dev.heapql.query.bind.fleet;

import dev.heapql.ErrorCode;
import dev.heapql.model.values.DumpClock;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.names.UnknownName;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.rows.ClosableCursor;
import dev.heapql.query.types.Detached;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.Doubt;
import dev.heapql.work.InputError;
import dev.heapql.work.QueryError;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of {@code each(…)}. Their columns are those of the first dump that takes the query. */
public final class EachSource implements RowSource {
  static final List<String> OWN_COLUMNS = List.of("dump", "taken");

  private static final int ROWS_TO_A_CHUNK = 1024;

  private final FleetQuery query;
  private final DumpSet dumps;
  private final Context context;
  private final FleetRemarks remarks;
  private final List<FleetQuery.Heading> headings;
  private boolean callsHost;

  /** What comes of a dump: rows, and at its end what there is to say of it. */
  private record Chunk(List<Object[]> rows, Runnable tell) {}

  public EachSource(FleetQuery query, Binder outer) {
    this.query = query;
    this.dumps = outer.compilation.definitions.fleet();
    this.context = outer.context;
    this.remarks = new FleetRemarks(context, dumps.members().size());
    this.headings = findHeadings();
    dumps.noteFilesPassedOver(context);
  }

  /** A dump may be unreadable or lack a class. Only a query that suits none of them is wrong. */
  private List<FleetQuery.Heading> findHeadings() {
    QueryError wrong = null;
    InputError unreadable = null;
    for (DumpSet.Member member : dumps.members()) {
      try {
        return SideBySide.within(member, context.tuning().bytesToShare(), this::headingsOn);
      } catch (UnknownName e) {
        wrong = Objects.requireNonNullElse(wrong, e);
      } catch (InputError e) {
        unreadable = Objects.requireNonNullElse(unreadable, e);
      }
    }
    if (wrong == null && unreadable != null) {
      throw unreadable;
    }
    throw wrong != null
        ? wrong
        : new QueryError(
            ErrorCode.NO_DUMP, query.span(), "this needs heap dumps, and there are none");
  }

  private List<FleetQuery.Heading> headingsOn(DumpSet.Opened dump) {
    FleetQuery.OnDump bound = query.new OnDump(dump);
    List<FleetQuery.Heading> found = bound.headings();
    callsHost = bound.context.isOnOneThread();
    return found;
  }

  public RowType rowType() {
    List<String> names = new ArrayList<>(OWN_COLUMNS);
    List<Type> types = new ArrayList<>(List.of(Type.TEXT.over(this::seekDump), Type.TIME));
    for (FleetQuery.Heading heading : headings) {
      names.add(heading.name());
      types.add(
          heading
              .type()
              .in(Vocabulary.OPEN)
              .over((constant, unused) -> remarks.seek(heading, constant)));
    }
    List<RowType.Column> columns = new ArrayList<>(RowType.tuples(names, types).columns());
    for (int i = OWN_COLUMNS.size(); i < columns.size(); i++) {
      RowType.Column column = columns.get(i);
      columns.set(
          i,
          new RowType.Column(
              column.name(),
              column.type(),
              headings.get(i - OWN_COLUMNS.size()).shown(),
              column.read()));
    }
    return new RowType(List.copyOf(columns), null, false);
  }

  private void seekDump(Object constant, Context unused) {
    List<String> names = dumps.members().stream().map(DumpSet.Member::name).toList();
    if (constant instanceof String name && !names.contains(name)) {
      context.doubt(
          new Doubt(
              "no dump is called '" + name + "'",
              "They have names such as '" + names.get(0) + "'."));
    }
  }

  @Override
  public Iterable<Object[]> rows(Operands operands) {
    // An extension that is not parallel is called by one thread at a time.
    return () ->
        new RowCursor(
            new SideBySide<>(
                dumps.members(),
                callsHost ? 1 : dumps.mostAtOnce(),
                context.tuning().bytesToShare(),
                new RowReader()));
  }

  private final class RowReader implements SideBySide.Visitor<Chunk> {
    @Override
    public void visit(DumpSet.Opened dump, Consumer<Chunk> emit) {
      String name = dump.member().name();
      FleetQuery.OnDump bound;
      Arguments.Table table;
      try {
        bound = query.new OnDump(dump);
        table = bound.table(headings);
      } catch (QueryError e) {
        emit.accept(new Chunk(List.of(), () -> remarks.addUnsuited(name, e)));
        return;
      }
      try {
        emitRows(name, table, emit);
      } catch (QueryError e) {
        throw new QueryError(e.code(), e.span(), name + ": " + e.getMessage(), e.hint());
      }
      emit.accept(new Chunk(List.of(), remarks.collect(name, bound, query.span())));
    }

    private void emitRows(String name, Arguments.Table table, Consumer<Chunk> emit) {
      Instant taken = timeOf(table.context());
      Values values = table.context().values();
      Iterator<Object[]> rest = table.rows().iterator();
      while (rest.hasNext()) {
        List<Object[]> rows = new ArrayList<>();
        while (rows.size() < ROWS_TO_A_CHUNK && rest.hasNext()) {
          rows.add(rowOf(name, taken, rest.next(), values));
        }
        emit.accept(new Chunk(rows, () -> {}));
      }
    }

    private @Nullable Instant timeOf(Context dump) {
      if (DumpClock.hasTime(dump.snapshot())) {
        return DumpClock.timeOf(dump.snapshot());
      }
      if (MentionedNames.around(query.span()).contains("taken")) {
        dump.doubt(
            new Doubt(
                "'taken' is null, as the trace does not say when its heap graph was taken",
                "It needs a clock snapshot with the wall-clock time."));
      }
      return null;
    }

    private Object[] rowOf(String dump, @Nullable Instant taken, Object[] own, Values values) {
      Object[] row = Arrays.copyOf(new Object[] {dump, taken}, OWN_COLUMNS.size() + own.length);
      for (int i = 0; i < own.length; i++) {
        row[OWN_COLUMNS.size() + i] = Detached.valueFrom(dump, own[i], values);
      }
      return row;
    }

    @Override
    public Chunk unreadable(DumpSet.Member dump, String cause) {
      return new Chunk(List.of(), () -> remarks.addUnreadable(dump.name(), cause));
    }
  }

  /** Remarks are told as their dumps' rows are read, and so in the same order on every run. */
  private static final class RowCursor extends ClosableCursor<Object[]> {
    private final SideBySide<Chunk> chunks;
    private Iterator<Object[]> rows = Collections.emptyIterator();

    RowCursor(SideBySide<Chunk> chunks) {
      this.chunks = chunks;
    }

    @Override
    protected boolean advance() {
      while (!rows.hasNext() && chunks.hasNext()) {
        Chunk chunk = chunks.next();
        chunk.tell().run();
        rows = chunk.rows().iterator();
      }
      return rows.hasNext() && emit(rows.next());
    }

    @Override
    public void close() {
      chunks.close();
    }
  }
}
