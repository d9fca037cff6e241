package dev.heapql.cli.mcp;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.OptionValues;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The arguments of one call. Models often send null or an empty text for none, so those are. */
final class ToolArguments {
  static final int DEFAULT_ROWS = 50;
  static final int MOST_ROWS = 1000;

  private final Map<String, ?> values;

  ToolArguments(Map<String, ?> values) {
    this.values = values;
  }

  /** Fails unless they are what the tool takes. */
  void checkFor(AgentTool tool) {
    List<String> names = tool.parameters().stream().map(ToolParameter::toString).toList();
    for (String name : values.keySet()) {
      if (!names.contains(name)) {
        throw Failure.usage(
            tool.name() + " has no argument '" + name + "'",
            "It takes " + String.join(", ", names) + ".");
      }
    }
    for (ToolParameter parameter : tool.required()) {
      if (text(parameter).isEmpty()) {
        throw Failure.usage(tool.name() + " needs the argument '" + parameter + "'");
      }
    }
  }

  Optional<String> text(ToolParameter parameter) {
    Object value = values.get(parameter.toString());
    if (value != null && !(value instanceof String)) {
      throw Failure.usage("the argument '" + parameter + "' must be a string");
    }
    return Optional.ofNullable((String) value).filter(text -> !text.isBlank());
  }

  int maxRows() {
    String name = ToolParameter.MAX_ROWS.toString();
    int rows =
        Optional.ofNullable(values.get(name))
            .map(Object::toString)
            .filter(text -> !text.isBlank())
            .map(text -> OptionValues.wholeNumber(name, text))
            .orElse(DEFAULT_ROWS);
    if (rows < 1 || rows > MOST_ROWS) {
      throw Failure.usage(name + " is from 1 to " + MOST_ROWS + ", not " + rows);
    }
    return rows;
  }
}
