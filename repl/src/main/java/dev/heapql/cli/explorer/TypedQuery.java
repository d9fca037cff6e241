package dev.heapql.cli.explorer;

import static java.util.stream.Collectors.joining;

import dev.heapql.Builtin;
import dev.heapql.Column;
import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Table;
import dev.heapql.grammar.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The answer to what the user typed in the query box. */
final class TypedQuery {
  private static final List<Format> EXPORTS =
      List.of(Format.CSV, Format.TSV, Format.JSON, Format.JSONL, Format.MARKDOWN, Format.DOT);

  /** Its rows cannot be the source of another query, which is how rows are sorted. */
  private static final Pattern DESCRIBE = Pattern.compile("(?i)(^|;)\\s*describe\\b");

  private static final Pattern SILENT = Pattern.compile("(?i)(let|define|assert)\\b");

  private final Section section;
  private final Paging paging;
  private final String text;

  private TypedQuery(Section section, Url url) {
    this.section = section;
    this.paging = new Paging(url);
    this.text = paging.isSorted() ? withLastSorted(url.text(Url.QUERY)) : url.text(Url.QUERY);
  }

  static void write(Section section, Url url) {
    if (Lexeme.significant(url.text(Url.QUERY)).isEmpty()) {
      writeExamples(section);
    } else {
      new TypedQuery(section, url).write();
    }
  }

  private static void writeExamples(Section section) {
    section.introduce("Type a query above, or start from one of these sources.");
    for (Builtin builtin : Builtin.all()) {
      if (builtin.category() == Builtin.Category.SOURCE && !builtin.signature().contains("file")) {
        section.html.in(
            "p", () -> section.html.add("code", builtin.signature()).text(" " + builtin.summary()));
        if (suitsTheDump(builtin.example(), section)) {
          section.widgets.query(builtin.example());
        }
      }
    }
  }

  /** The examples are written for the sample, whose classes another dump lacks. */
  private static boolean suitsTheDump(String example, Section section) {
    try {
      section.bind(example);
      return true;
    } catch (HeapQlException e) {
      if (e.kind() != HeapQlException.Kind.WRONG_QUERY) {
        throw e;
      }
      return false;
    }
  }

  private String withLastSorted(String statements) {
    List<String> texts = new ArrayList<>(split(statements));
    texts.add(paging.sorted(texts.remove(texts.size() - 1)));
    return String.join(";\n", texts);
  }

  private static List<String> split(String statements) {
    try (Heap parser = Heap.none()) {
      return parser.prepare(statements).statements().stream().map(Query::text).toList();
    }
  }

  private void noteEarlierResults() {
    List<String> statements = split(text);
    boolean hasEarlierQuery =
        statements.stream()
            .limit(Math.max(0, statements.size() - 1))
            .anyMatch(statement -> !SILENT.matcher(statement).lookingAt());
    if (hasEarlierQuery) {
      section.html.add("p.note", "Of several queries, only the last shows its rows.");
    }
  }

  private record Answer(Result result, RowWindow window) {}

  private void write() {
    Answer answer =
        section.read(
            text,
            result -> new Answer(result, RowWindow.of(result, paging.skipped(), paging.size())));
    Result result = answer.result();
    noteEarlierResults();
    switch (result.kind()) {
      case DEFINITION ->
          section.nothing(
              "A definition lasts for one run, so that each URL stands alone. Put a query after it, with a semicolon between.");
      case ASSERTION_PASSED -> section.nothing("The assertion holds: " + result.message());
      case ASSERTION_FAILED, ASSERTION_UNDECIDED -> {
        section.html.add("p.damage", "The assertion failed: " + result.message(), "role", "alert");
        writeRows(answer, /* sorts= */ false);
      }
      case PLAN -> section.html.add("pre.card", linesOf(result));
      case ROWS -> writeRows(answer, !DESCRIBE.matcher(text).find());
    }
  }

  private static String linesOf(Result plan) {
    return plan.stream().map(row -> String.valueOf(row.get(0))).collect(joining("\n"));
  }

  private void writeRows(Answer answer, boolean sorts) {
    RowWindow window = answer.window();
    if (window.rows().isEmpty()) {
      paging.writeNone(section, "No rows.");
      return;
    }
    new Table(section, window.rows(), "", sorts ? paging.headingsFor(window) : Table.Headings.FIXED)
        .writeAllColumns();
    paging.writeLinks(section.html, window);
    section.html.in("p.actions.export", () -> exportLinks(answer.result().columns()));
  }

  private void exportLinks(List<Column> columns) {
    section.html.add("span", "Export all rows:");
    for (Format format : EXPORTS) {
      if (format.accepts(columns)) {
        Url url = Url.of("export").with(Url.QUERY, text).with("format", format.toString());
        section.html.add("a.action", format.toString(), "href", url.toString());
      }
    }
  }
}
