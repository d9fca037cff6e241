package dev.heapql.cli.run;

import dev.heapql.Column;
import dev.heapql.NoteCode;
import dev.heapql.Result;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.format.ResultOutput;
import dev.heapql.cli.format.RowWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints results one after another. Rows with the same columns join one result until {@link
 * #finish} is called, which is how several dumps make one table.
 */
public final class Printer {
  private final StdIo io;
  private final Watchdog watchdog;
  private final Set<Remark> remarks = new LinkedHashSet<>();
  private final Map<Remark, Set<String>> dumpsByGoneLeak = new LinkedHashMap<>();
  private List<Column> columns = List.of();
  private @Nullable RowWriter writer;
  private boolean needsBlankLine;

  Printer(StdIo io, Watchdog watchdog) {
    this.io = io;
    this.watchdog = watchdog;
  }

  /**
   * Gets ready for rows.
   *
   * @param dump the value of a first column that names the dump, or empty for no such column
   * @return what takes the rows
   */
  public Consumer<List<@Nullable Object>> start(Format format, List<Column> own, String dump) {
    RowWriter rows = writerFor(format, columnsFor(format, own, dump));
    if (dump.isEmpty()) {
      return rows::write;
    }
    return row -> {
      List<@Nullable Object> labelled = new ArrayList<>(row.size() + 1);
      labelled.add(dump);
      labelled.addAll(row);
      rows.write(labelled);
    };
  }

  /** Prints all the rows of a result. The dump is as for {@link #start}. */
  void print(Result result, Format format, String dump) {
    if (format == Format.RAW) {
      printRaw(result, dump);
      return;
    }
    List<Column> all = columnsFor(format, result.columns(), dump);
    new ResultOutput(result, format, dump.isEmpty() ? List.of() : List.of(dump), all)
        .writeTo(() -> writerFor(format, all), watchdog.current()::throwIfStopped);
  }

  private void printRaw(Result result, String dump) {
    if (!dump.isEmpty()) {
      throw Failure.usage("the format raw writes one value, and so takes one dump");
    }
    closeWriter();
    RawOutput.of(result).writeTo(io.out(), io.screen());
  }

  /** Prints a line that belongs to no result. */
  public void line(String text) {
    closeWriter();
    io.out().println(text);
    if (io.terminals().out()) {
      io.out().flush();
    }
  }

  /** Prints a table that has been rendered already. */
  public void lines(List<String> table) {
    closeWriter();
    if (needsBlankLine) {
      io.out().println("");
    }
    needsBlankLine = true;
    table.forEach(io.out()::println);
  }

  /** Holds a result's notes and doubts until the rows are out. */
  public void addRemarks(Result result, String dump) {
    for (Remark remark : Remark.of(result)) {
      if (remark.code() == NoteCode.ACCEPTED_LEAK_GONE && !dump.isEmpty()) {
        dumpsByGoneLeak.computeIfAbsent(remark, absent -> new HashSet<>()).add(dump);
      } else {
        remarks.add(remark.about(dump));
      }
    }
  }

  /** Each dump of a run has only some of the accepted leaks. One is gone if none has it. */
  public void noteLeaksGoneFromAll(int dumps) {
    dumpsByGoneLeak.forEach(
        (remark, lacking) -> {
          if (lacking.size() == dumps) {
            io.remark(remark);
          }
        });
  }

  /** Ends the result, and prints its notes and doubts. */
  public void finish() {
    watchdog.block(this::flush);
  }

  /** Says that something else, such as a prompt, already parts the next result from the last. */
  public void separated() {
    needsBlankLine = false;
  }

  private void flush() {
    closeWriter();
    io.out().flush();
    remarks.forEach(io::remark);
    remarks.clear();
  }

  private RowWriter writerFor(Format format, List<Column> wanted) {
    if (writer != null && columns.equals(wanted)) {
      return writer;
    }
    closeWriter();
    if (needsBlankLine && format.separatesResults()) {
      io.out().println("");
    }
    needsBlankLine = true;
    columns = wanted;
    writer = format.open(wanted, io.out(), io.screen());
    return writer;
  }

  private void closeWriter() {
    RowWriter open = writer;
    writer = null;
    if (open != null) {
      open.finish();
    }
  }

  private static List<Column> columnsFor(Format format, List<Column> own, String dump) {
    if (format == Format.RAW) {
      throw Failure.usage("the format raw writes one value of a query, and no table");
    }
    if (!format.accepts(own)) {
      throw Failure.usage(
          "the format " + format + " draws paths and references, and these rows have neither");
    }
    return dump.isEmpty() ? own : withDumpColumn(own);
  }

  private static List<Column> withDumpColumn(List<Column> own) {
    boolean taken = own.stream().anyMatch(column -> column.name().equals("dump"));
    Column dump = new Column(taken ? "dump_file" : "dump", Column.Type.TEXT);
    return Stream.concat(Stream.of(dump), own.stream()).toList();
  }
}
