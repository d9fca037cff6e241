package dev.heapql.cli.mcp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A tool that an agent can call.
 *
 * @param description all that the agent knows of it
 */
record AgentTool(
    String name,
    String description,
    List<ToolParameter> required,
    List<ToolParameter> optional,
    Consumer<ToolCall> body) {

  List<ToolParameter> parameters() {
    return Stream.concat(required.stream(), optional.stream()).toList();
  }

  /** The JSON Schema of its arguments. */
  Map<String, Object> inputSchema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    parameters().forEach(parameter -> properties.put(parameter.toString(), parameter.schema()));
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", "object");
    schema.put("properties", properties);
    schema.put("required", required.stream().map(ToolParameter::toString).toList());
    schema.put("additionalProperties", false);
    return schema;
  }
}
