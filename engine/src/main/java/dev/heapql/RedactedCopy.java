package dev.heapql;

import dev.heapql.analysis.redaction.Redactor;
import dev.heapql.android.AndroidFacts;
import dev.heapql.model.Snapshot;
import dev.heapql.query.bind.definitions.RuleReads;
import dev.heapql.work.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A copy of a dump that can be shared. It has what {@link Heap#withoutSecrets} shows, and the
 * numbers that layouts, rules and analyses read. All other numbers, and the elements of primitive
 * arrays, are zeros in the file. HeapQL reads those as null, with a doubt.
 *
 * <pre>{@code
 * RedactedCopy.write(heap, Path.of("shared.hprof.gz"), new Cancellation());
 * }</pre>
 */
public final class RedactedCopy {
  private static final String STAGE = "redacting";

  private final List<String> applicationFields;
  private final List<Result.Note> notes;

  private RedactedCopy(List<String> applicationFields, List<Result.Note> notes) {
    this.applicationFields = applicationFields;
    this.notes = notes;
  }

  /**
   * Writes the copy, with gzip if the file's name ends in {@code .gz}. The heap's rule files count,
   * and so do the {@code define} statements that it has run. The file is an {@link OutputFile}: it
   * appears whole or not at all, replaces no other, and is no more readable than the dump.
   *
   * @throws HeapQlException if the dump cannot be read, the file cannot be written, or the work is
   *     cancelled
   */
  public static RedactedCopy write(Heap heap, Path file, Cancellation cancellation) {
    OpenHeap open = (OpenHeap) heap;
    OutputFile output = OutputFile.at(file).madeFrom(heap);
    output.prepare();
    boolean compresses = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    return open.run(
        open.job(cancellation),
        () -> {
          Snapshot snapshot = open.snapshot().withSecrets();
          return Job.stage(STAGE, () -> write(open, snapshot, output, compresses));
        });
  }

  /**
   * The fields whose numbers stay because a rule or a layout reads them, as {@code
   * com.acme.Screen.state}. Those of the platform and of known libraries are not listed.
   */
  public List<String> applicationFields() {
    return applicationFields;
  }

  /** What else the copy lacks, or might have had. */
  public List<Result.Note> notes() {
    return notes;
  }

  private static RedactedCopy write(
      OpenHeap heap, Snapshot snapshot, OutputFile output, boolean compresses) {
    Redactor redactor =
        new Redactor(snapshot, () -> RuleReads.in(heap.definitions(), snapshot.classes()));
    Job.phase(1);
    output.write(out -> write(redactor, out, compresses));
    return new RedactedCopy(redactor.applicationFields(), notesOn(snapshot));
  }

  private static void write(Redactor redactor, OutputStream out, boolean compresses)
      throws IOException {
    try {
      redactor.write(out, compresses);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static List<Result.Note> notesOn(Snapshot snapshot) {
    List<Result.Note> notes = new ArrayList<>();
    if (!snapshot.damage().isEmpty()) {
      notes.add(
          new Result.Note(
              NoteCode.PARTIAL_DUMP,
              "the dump is partial, and so is the copy: " + String.join("; ", snapshot.damage())));
    }
    int snapshots = snapshot.catalog().facts().snapshots();
    if (snapshots > 1) {
      notes.add(
          new Result.Note(
              NoteCode.SEVERAL_SNAPSHOTS,
              "the file holds %d dumps, and the copy has only number %d"
                  .formatted(snapshots, snapshot.catalog().facts().snapshot())));
    }
    if (AndroidFacts.needsMapping(snapshot)) {
      notes.add(
          new Result.Note(
              NoteCode.MISSING_NAME,
              "the app looks obfuscated, so the copy lacks the sizes and states of renamed library"
                  + " classes; redact it with its mapping file to keep them"));
    }
    return List.copyOf(notes);
  }
}
