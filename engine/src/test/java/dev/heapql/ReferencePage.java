package dev.heapql;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes {@code docs/reference.md} from the declarations of the built-in names. */
final class ReferencePage {
  static final String COMMAND =
      "mvn test -pl engine -am -Dtest=ManualTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";

  private static final String INTRODUCTION =
      """
      # Reference

      Every built-in name of [the language](language.md). Names ignore letter case. Brackets mark an
      optional argument, and `…` any number more. Each example runs on `examples/sample.hprof`.
      In the shell, `:help NAME` shows the same entry.
      """;

  private ReferencePage() {}

  static String text() {
    return "<!-- Generated. To update: "
        + COMMAND
        + " -->\n"
        + INTRODUCTION
        + section(
            Builtin.Category.SOURCE,
            "Sources",
            "A source gives rows. A `set` is any query of objects, one object, or a class.")
        + section(
            Builtin.Category.PROPERTY,
            "Properties",
            "A field of the same name comes first; `@name` always means the built-in.")
        + section(
            Builtin.Category.AGGREGATE,
            "Aggregates",
            "Each passes over nulls, accepts `distinct`, and works on a group or on a query.")
        + section(
            Builtin.Category.WINDOW_FUNCTION,
            "Window functions",
            "Each is followed by [`over (…)`](language.md#window-functions), as any aggregate may be.")
        + section(
            Builtin.Category.FUNCTION,
            "Functions",
            "The functions on text also read the text of a String, builder or array.")
        + "\n## Words\n\nThe kinds of root, then the strengths of reference: "
        + codeList(Builtin.words())
        + ".\n";
  }

  private static String section(Builtin.Category category, String title, String lead) {
    return Builtin.all().stream()
        .filter(builtin -> builtin.category() == category)
        .sorted(Comparator.comparing(Builtin::name))
        .map(ReferencePage::row)
        .collect(
            Collectors.joining(
                "",
                "\n## "
                    + title
                    + "\n\n"
                    + lead
                    + "\n\n| Name | Meaning | Example |\n|---|---|---|\n",
                ""));
  }

  private static String row(Builtin builtin) {
    String columns =
        builtin.columns().isEmpty() ? "" : " Columns: " + codeList(builtin.columns()) + ".";
    return Stream.of(
            code(builtin.signature()), builtin.summary() + columns, code(builtin.example()))
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String codeList(List<String> names) {
    return names.stream().map(ReferencePage::code).collect(Collectors.joining(", "));
  }

  private static String code(String text) {
    return "`" + text + "`";
  }
}
