package dev.heapql.query.builtin;

import dev.heapql.gclog.GcEvent;
import dev.heapql.gclog.GcLog;
import dev.heapql.gclog.GcLogReader;
import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.GcSummary;
import dev.heapql.gclog.MemoryFloor;
import dev.heapql.grammar.QueryError;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Cursor;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Type;
import dev.heapql.work.Job;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sources that read a GC log, and need no dump. */
final class GcLogSources {
  private static final int CHART_WIDTH = 72;

  private GcLogSources() {}

  static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
            new Doc(
                "gclog(file)",
                "The collections in a log of Dalvik, ART or HotSpot. What a line does not say is null.",
                "gclog(\"examples/logcat.txt\") order by pause desc limit 5"),
            collectionRows(),
            arguments -> collections(arguments)::apply),
        SourceDef.of(
            new Doc(
                "gcsummary(file)",
                "For each process in a GC log: its pauses, its causes, and the trend of its memory after collection, with a chart.",
                "select summary from gcsummary(\"examples/logcat.txt\")"),
            summaryRows(),
            arguments -> {
              Function<Frame, Iterable<GcEvent>> log = collections(arguments);
              return frame -> GcSummary.of(log.apply(frame).iterator());
            }));
  }

  private static RowType collectionRows() {
    return RowType.of(GcEvent.class)
        .column("time", Type.MILLISECONDS, GcEvent::time)
        .column("pid", Type.NUMBER, GcEvent::pid)
        .column("runtime", Type.oneOf(GcRuntime.values()), GcEvent::runtime)
        .column("cause", Type.TEXT, GcEvent::cause)
        .column("collector", Type.TEXT, GcEvent::collector)
        .column("freed", Type.BYTES, GcEvent::freed)
        .column("freed_objects", Type.NUMBER, GcEvent::freedObjects)
        .column("los_freed", Type.BYTES, GcEvent::losFreed)
        .column("used", Type.BYTES, GcEvent::used)
        .column("total", Type.BYTES, GcEvent::total)
        .column("free_percent", Type.PERCENT, GcEvent::freePercent)
        .column("pause", Type.MILLISECONDS, GcEvent::pause)
        .column("duration", Type.MILLISECONDS, GcEvent::duration)
        .hidden("line", Type.NUMBER, GcEvent::line)
        .hidden("timestamp", Type.TEXT, GcEvent::timestamp)
        .build();
  }

  private static RowType summaryRows() {
    return RowType.of(GcSummary.class)
        .column("summary", Type.TEXT, summary -> String.join("\n", summary.describe(CHART_WIDTH)))
        .hidden("pid", Type.NUMBER, GcSummary::pid)
        .hidden("runtime", Type.oneOf(GcRuntime.values()), GcSummary::runtime)
        .hidden("collections", Type.NUMBER, GcSummary::collections)
        .hidden("freed", Type.BYTES, GcSummary::freed)
        .hidden("total_pause", Type.MILLISECONDS, summary -> summary.pauses().total())
        .hidden("longest_pause", Type.MILLISECONDS, summary -> summary.pauses().longest())
        .hidden(
            "trend", Type.oneOf(MemoryFloor.Trend.values()), summary -> summary.memory().trend())
        .hidden("growth_per_minute", Type.BYTES, summary -> summary.memory().bytesPerMinute())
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

  private static Function<Frame, Iterable<GcEvent>> collections(Arguments arguments) {
    GcLog log = new GcLog(fileNamedBy(arguments), Job::checkpoint);
    return frame -> () -> withNotes(log.iterator(), arguments.context());
  }

  private static Path fileNamedBy(Arguments arguments) {
    try {
      return Path.of(arguments.constantText(0));
    } catch (InvalidPathException e) {
      throw new QueryError(arguments.span(0), "no file can have this name: " + e.getReason());
    }
  }

  private static Iterator<GcEvent> withNotes(GcLogReader reader, Context context) {
    return new Cursor<>() {
      @Override
      protected boolean advance() {
        if (reader.hasNext()) {
          return give(reader.next());
        }
        reader.notes().forEach(context::note);
        return false;
      }
    };
  }
}
