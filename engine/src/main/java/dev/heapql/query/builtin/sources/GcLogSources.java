package dev.heapql.query.builtin.sources;

import dev.heapql.ErrorCode;
import dev.heapql.gclog.GcEvent;
import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.parser.GcLog;
import dev.heapql.gclog.parser.GcLogReader;
import dev.heapql.gclog.summary.GcSummary;
import dev.heapql.gclog.summary.Trend;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import dev.heapql.work.ReadableFiles;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sources that read a GC log, and need no dump. */
public final class GcLogSources {
  private static final int CHART_WIDTH = 72;

  private GcLogSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
            new Doc(
                "gclog(file)",
                "The collections in a log of Dalvik, ART or HotSpot, which may be rotated, gzipped, zipped or a folder. What a line does not say is null.",
                "gclog(\"examples/logcat.txt\") order by pause desc limit 5"),
            context -> collectionRows(new GcLogDoubts(context)),
            arguments -> {
              GcLogDoubts doubts = new GcLogDoubts(arguments.context());
              arguments.returns(collectionRows(doubts));
              Iterable<GcEvent> log = collections(arguments, doubts);
              return operands -> log;
            }),
        SourceDef.of(
            new Doc(
                "gcsummary(file)",
                "For each run of each process in a GC log: its pauses, its causes, and the trend of its live memory, with a chart.",
                "select summary from gcsummary(\"examples/logcat.txt\")"),
            context -> summaryRows(new GcLogDoubts(context)),
            arguments -> {
              GcLogDoubts doubts = new GcLogDoubts(arguments.context());
              arguments.returns(summaryRows(doubts));
              Iterable<GcEvent> log = collections(arguments, doubts);
              return operands -> GcSummary.of(log.iterator());
            }));
  }

  private static RowType collectionRows(GcLogDoubts doubts) {
    return RowType.of(GcEvent.class)
        .column("time", Type.MILLISECONDS, gc -> doubts.required("time", gc.time()))
        .column("pid", Type.NUMBER.over(doubts::seekProcess), GcEvent::pid)
        .column("runtime", Type.oneOf(GcRuntime.values()), GcEvent::runtime)
        .column("cause", Type.TEXT, doubts::cause)
        .column("collector", Type.TEXT, GcEvent::collector)
        .column("freed", Type.BYTES, gc -> doubts.size("freed", gc, gc.freed()))
        .column("freed_objects", Type.NUMBER, GcEvent::freedObjects)
        .column("los_freed", Type.BYTES, GcEvent::losFreed)
        .column("used", Type.BYTES, gc -> doubts.size("used", gc, gc.used()))
        .column("total", Type.BYTES, gc -> doubts.size("total", gc, gc.total()))
        .column(
            "free_percent", Type.PERCENT, gc -> doubts.size("free_percent", gc, gc.freePercent()))
        .column("pause", Type.MILLISECONDS, gc -> doubts.cost("pause", gc, gc.pause()))
        .column("duration", Type.MILLISECONDS, gc -> doubts.cost("duration", gc, gc.duration()))
        .hidden("run", Type.NUMBER, GcEvent::run)
        .hidden("file", Type.TEXT, gc -> gc.place().file())
        .hidden("line", Type.NUMBER, gc -> gc.place().line())
        .hidden("timestamp", Type.TEXT, gc -> doubts.required("timestamp", gc.timestamp()))
        .build();
  }

  private static RowType summaryRows(GcLogDoubts doubts) {
    return RowType.of(GcSummary.class)
        .column("summary", Type.TEXT, run -> String.join("\n", run.describe(CHART_WIDTH)))
        .hidden("pid", Type.NUMBER.over(doubts::seekProcess), GcSummary::pid)
        .hidden("run", Type.NUMBER, GcSummary::run)
        .hidden("runtime", Type.oneOf(GcRuntime.values()), GcSummary::runtime)
        .hidden("collections", Type.NUMBER, run -> doubts.ofAll(run, run.collections()))
        .hidden("freed", Type.BYTES, run -> doubts.ofAll(run, run.freed()))
        .hidden("total_pause", Type.MILLISECONDS, run -> doubts.ofPauses(run, run.pauses().total()))
        .hidden(
            "longest_pause", Type.MILLISECONDS, run -> doubts.ofPauses(run, run.pauses().longest()))
        .hidden("trend", Type.oneOf(Trend.values()), doubts::trend)
        .hidden("growth_per_minute", Type.BYTES, doubts::growthPerMinute)
        .hidden("floor", Type.LIST, GcLogSources::floor)
        .build();
  }

  private static List<List<@Nullable Object>> floor(GcSummary summary) {
    return summary.memory().points().stream()
        .map(
            point ->
                Arrays.<@Nullable Object>asList(point.collection(), point.time(), point.used()))
        .toList();
  }

  private static Iterable<GcEvent> collections(Arguments arguments, GcLogDoubts doubts) {
    ReadableFiles readable = arguments.context().dataset().readableFiles();
    GcLog log = new GcLog(fileNamedBy(arguments), readable, Job::checkpoint);
    return () -> withNotes(log.iterator(), doubts, arguments.context());
  }

  private static Path fileNamedBy(Arguments arguments) {
    try {
      return Path.of(arguments.constantText(0));
    } catch (InvalidPathException e) {
      throw new QueryError(
          ErrorCode.INVALID_ARGUMENT,
          arguments.span(0),
          "no file can have this name: " + e.getReason());
    }
  }

  private static Iterator<GcEvent> withNotes(
      GcLogReader reader, GcLogDoubts doubts, Context context) {
    return new Cursor<>() {
      @Override
      protected boolean advance() {
        if (reader.hasNext()) {
          GcEvent event = reader.next();
          doubts.see(event);
          return emit(event);
        }
        reader.notes().forEach(context::note);
        doubts.seeEnd();
        reader.doubts().forEach(context::doubt);
        return false;
      }
    };
  }
}
