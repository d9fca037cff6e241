package dev.heapql.cli.mcp;

import java.util.Locale;
import java.util.Map;

/** The parameters of all tools. Their schemas and the check of a call both read this list. */
enum ToolParameter {
  DUMP("The path of a heap dump: absolute, or relative to a shared folder."),
  QUERY("HeapQL statements, separated by semicolons."),
  OBJECT("An address such as 0x7f3a10, an object as results show it, or a query that gives one."),
  TOPIC("A topic, or the name of a source, function or property. Leave it out for the guide."),
  FOLDER("Look only under this folder. Default: all shared folders."),
  MAPPING("The path of the R8 or ProGuard mapping file, for an obfuscated Android app."),
  BASELINE("The path of an earlier dump of the same program, to compare with."),
  BASELINE_MAPPING("The path of the baseline's mapping file, if it is of another build."),
  MAX_ROWS("The most rows to show. Default: " + ToolArguments.DEFAULT_ROWS + ".");

  private final String description;

  ToolParameter(String description) {
    this.description = description;
  }

  /** Its JSON Schema. */
  Map<String, Object> schema() {
    return this == MAX_ROWS
        ? Map.of(
            "type",
            "integer",
            "minimum",
            1,
            "maximum",
            ToolArguments.MOST_ROWS,
            "description",
            description)
        : Map.of("type", "string", "description", description);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
