package dev.heapql.cli.script;

import dev.heapql.HeapPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyObject;

/** A path, which prints as a leak trace. */
final class PathView extends View {
  private final HeapPath path;

  PathView(Bridge bridge, HeapPath path) {
    super(bridge);
    this.path = path;
  }

  @Override
  List<String> keys() {
    return List.of("origin", "target", "steps");
  }

  @Override
  boolean has(String name) {
    return keys().contains(name);
  }

  @Override
  Object get(String name) {
    return switch (name) {
      case "origin" -> path.origin();
      case "target" -> bridge.view(path.target());
      default ->
          bridge.helper(
              "array", ProxyArray.fromArray(path.steps().stream().map(this::step).toArray()));
    };
  }

  private ProxyObject step(HeapPath.Step step) {
    Map<String, Object> properties = new LinkedHashMap<>();
    properties.put("reference", step.reference());
    properties.put("object", bridge.view(step.object()));
    properties.put("repeats", step.repeats());
    properties.put("strength", step.strength());
    properties.put("remark", step.remark());
    properties.put("suspect", step.suspect());
    properties.put("labels", bridge.array(step.labels()));
    return ProxyObject.fromMap(properties);
  }

  @Override
  Object unwrap() {
    return path;
  }

  @Override
  String kind() {
    return "a path";
  }

  @Override
  String describe() {
    return path.toString();
  }
}
