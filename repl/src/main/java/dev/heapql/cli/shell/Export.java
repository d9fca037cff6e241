package dev.heapql.cli.shell;

import dev.heapql.BitmapImage;
import dev.heapql.OutputFile;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.format.ResultOutput;
import dev.heapql.cli.format.RowWriter;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.RawOutput;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Units;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/**
 * {@code :export}: writes all of the last result to a file, in the format that its name suggests.
 */
final class Export {
  private Export() {}

  static void write(Workspace workspace, Result result, Path file, boolean mayReplace) {
    if (file.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
      OutputFile output = claim(workspace, file, mayReplace);
      byte[] picture = onlyPicture(result);
      output.write(stream -> stream.write(picture));
      workspace.io().tell(Style.FAINT, "", "Wrote the picture to " + file);
      return;
    }
    Format format = formatOf(file);
    if (format == Format.RAW) {
      writeRaw(result, claim(workspace, file, mayReplace));
      workspace.io().tell(Style.FAINT, "", "Wrote the bytes to " + file);
      return;
    }
    if (!format.accepts(result.columns())) {
      throw Failure.usage("the format " + format + " needs paths or references");
    }
    OutputFile output = claim(workspace, file, mayReplace);
    AtomicLong rows = new AtomicLong();
    output.write(stream -> rows.set(writeRows(workspace, result, format, stream)));
    Remark.of(result).forEach(workspace.io()::remark);
    workspace.io().tell(Style.FAINT, "", "Wrote " + Units.count(rows.get(), "row") + " to " + file);
  }

  private static void writeRaw(Result result, OutputFile output) {
    RawOutput bytes = RawOutput.of(result);
    output.write(
        stream -> {
          TextOutput out = new TextOutput(stream);
          bytes.writeTo(out, Screen.NONE);
          out.flush();
        });
  }

  private static OutputFile claim(Workspace workspace, Path file, boolean mayReplace) {
    OutputFile fresh = OutputFile.at(file).madeFrom(workspace.heap());
    OutputFile forced = fresh.replacing(start -> !start.startsWith("JAVA PROFILE"));
    if (forced.isBlocked()) {
      throw Failure.usage(file + " is a heap dump or no plain file, and is never replaced");
    }
    if (!mayReplace && fresh.isBlocked()) {
      throw Failure.usage(file + " exists", ":export! replaces it.");
    }
    return mayReplace ? forced : fresh;
  }

  private static long writeRows(
      Workspace workspace, Result result, Format format, OutputStream stream) {
    TextOutput out = new TextOutput(stream);
    RowWriter writer = format.open(result.columns(), out, Screen.NONE);
    long count =
        new ResultOutput(result, format)
            .writeTo(() -> writer, workspace.runner().watchdog().current()::throwIfStopped);
    writer.finish();
    out.flush();
    return count;
  }

  private static byte[] onlyPicture(Result result) {
    List<Row> rows = result.stream().limit(2).toList();
    if (rows.size() != 1 || rows.get(0).object().isEmpty()) {
      throw Failure.usage(
          "a .png takes a result of exactly one bitmap", ":bitmaps FOLDER writes them all.");
    }
    BitmapImage image =
        rows.get(0)
            .object()
            .flatMap(BitmapImage::of)
            .orElseThrow(() -> Failure.usage("the dump lacks the pixels of this bitmap"));
    if (!image.fileName().endsWith(".png")) {
      throw Failure.usage(
          "this picture cannot be converted to PNG", ":bitmaps FOLDER writes it as it is.");
    }
    return image.bytes();
  }

  private static Format formatOf(Path file) {
    String name = file.toString();
    return Format.named(name.substring(name.lastIndexOf('.') + 1))
        .orElseThrow(
            () ->
                Failure.usage(
                    "the file's name must end in .csv, .tsv, .json, .jsonl, .md, .dot, .bin, .png or .txt"));
  }
}
