package dev.heapql.query.bind.fleet;

import dev.heapql.ErrorCode;
import dev.heapql.NoteCode;
import dev.heapql.grammar.Span;
import dev.heapql.query.bind.names.NameConstants;
import dev.heapql.query.bind.names.UnknownName;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import dev.heapql.work.Note;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Passes on the notes and doubts of many dumps. Those that differ only in their figures are told
 * once, so that a thousand dumps do not bury the one that is damaged.
 */
final class FleetRemarks {
  private static final int MOST_NAMED_DUMPS = 3;

  /** What is recorded of each dump whose rows were read. */
  private static final String READ = "read";

  private final Context context;
  private final int dumpCount;

  /** By what was said, the dumps of which it was. Guarded by this. */
  private final Map<String, Set<String>> dumpsByRemark = new HashMap<>();

  private final Set<Sought> sought = ConcurrentHashMap.newKeySet();

  /** A constant that the statement compares a column with. */
  private record Sought(FleetQuery.Heading column, Object constant) {}

  /** A name that one dump lacks, and the error that a query of just that dump would have had. */
  private record Absence(String name, Optional<QueryError> objection) {}

  FleetRemarks(Context context, int dumpCount) {
    this.context = context;
    this.dumpCount = dumpCount;
  }

  /** Says that the statement compares a column with a constant, which may be misspelt. */
  void seek(FleetQuery.Heading column, Object constant) {
    sought.add(new Sought(column, constant));
  }

  /** Reads all that there is to say of a dump while that is open. What it returns tells it. */
  Runnable collect(String dump, FleetQuery.OnDump query, Span span) {
    List<Absence> absences = new ArrayList<>();
    query.unusedRules.forEach(
        error -> absences.add(new Absence(String.valueOf(error.getMessage()), Optional.of(error))));
    for (Sought each : sought) {
      query.seek(each.column(), each.constant());
      if (each.constant() instanceof String name) {
        absenceOf(name, each.column().type().vocabulary(), query.context, span)
            .ifPresent(absences::add);
      }
    }
    List<Note> notes = query.context.notes().information();
    List<Doubt> doubts = query.context.notes().doubts();
    return () -> {
      notes.forEach(note -> add(dump, note));
      doubts.forEach(doubt -> add(dump, doubt));
      absences.forEach(absence -> add(dump, absence));
      record(READ, dump);
    };
  }

  private static Optional<Absence> absenceOf(
      String name, Vocabulary names, Context dump, Span span) {
    try {
      new NameConstants(dump).check(Type.TEXT.in(names), Term.constant(Type.TEXT, name), span);
    } catch (UnknownName e) {
      return Optional.of(new Absence(name, Optional.of(e)));
    }
    // The check lets any class pass that resembles none of this dump's.
    Set<String> classes = dump.snapshot().classes().names();
    if (names != Vocabulary.CLASS_NAME || classes.contains(name)) {
      return Optional.empty();
    }
    Optional<QueryError> objection =
        classes.stream()
            .filter(full -> full.endsWith("$" + name) || full.endsWith("." + name))
            .sorted()
            .findFirst()
            .map(
                full ->
                    new QueryError(
                        ErrorCode.UNKNOWN_VALUE,
                        span,
                        "no class has the full name '" + name + "'",
                        "Did you mean '" + full + "'?"));
    return Optional.of(new Absence(name, objection));
  }

  void addUnreadable(String dump, String cause) {
    context.doubt(
        new Doubt(
            NoteCode.UNREADABLE_DUMP,
            dump + " is left out, as it cannot be read: " + cause,
            "Replace it, or take it away."));
  }

  void addUnsuited(String dump, QueryError error) {
    NoteCode code =
        error.code() == ErrorCode.UNKNOWN_OR_OBFUSCATED_CLASS
            ? NoteCode.MISSING_NAME
            : NoteCode.OTHER;
    add(
        dump,
        new Doubt(
            code,
            "left out, as " + error.getMessage(),
            "try(…) gives null for what a dump lacks."));
  }

  private void add(String dump, Doubt doubt) {
    boolean isDamage = doubt.code() == NoteCode.PARTIAL_DUMP;
    String key = record("doubt " + (isDamage ? dump : withoutFigures(doubt.cause())), dump);
    context.doubt(
        List.of(this, key),
        () -> Optional.of(new Doubt(doubt.code(), label(key) + doubt.cause(), doubt.remedy())));
  }

  /** Each dump has only some of the accepted leaks. One is gone if none has it. */
  private void add(String dump, Note note) {
    boolean isGoneLeak = note.code() == NoteCode.ACCEPTED_LEAK_GONE;
    String key = record("note " + (isGoneLeak ? note.text() : withoutFigures(note.text())), dump);
    Supplier<String> text =
        isGoneLeak
            ? () -> dumpsOf(key).size() == dumpCount ? note.text() : ""
            : () -> label(key) + note.text();
    context.note(note.code(), List.of(this, key), text);
  }

  /** A name that some dumps lack is usual. One that all lack is probably misspelt. */
  private void add(String dump, Absence absence) {
    String key = record("absent " + absence.name(), dump);
    if (absence.objection().isPresent()) {
      QueryError error = absence.objection().get();
      Doubt doubt =
          new Doubt(
              "in every dump: " + error.getMessage(),
              error.hint().isEmpty() ? "Check its spelling." : error.hint());
      context.doubt(
          List.of(this, key),
          () -> Optional.of(doubt).filter(unused -> dumpsOf(key).size() == dumpsOf(READ).size()));
    }
  }

  private static String withoutFigures(String text) {
    return text.replaceAll("0x\\p{XDigit}+|\\d[\\d,.]*", "#");
  }

  private synchronized String record(String key, String dump) {
    dumpsByRemark.computeIfAbsent(key, absent -> new LinkedHashSet<>()).add(dump);
    return key;
  }

  private synchronized List<String> dumpsOf(String key) {
    return List.copyOf(dumpsByRemark.getOrDefault(key, Set.of()));
  }

  /**
   * As in {@code a.hprof (likewise b.hprof, c.hprof and 7 more): }. The figures are the first's.
   */
  private String label(String key) {
    List<String> dumps = dumpsOf(key);
    int named = Math.min(MOST_NAMED_DUMPS, dumps.size());
    String more =
        dumps.size() > named ? " and " + Amounts.count(dumps.size() - named) + " more" : "";
    String others =
        named == 1 ? "" : " (likewise " + String.join(", ", dumps.subList(1, named)) + more + ")";
    return dumps.get(0) + others + ": ";
  }
}
