package dev.heapql.cli.script;

import dev.heapql.cli.run.ExitCode;
import dev.heapql.cli.run.Failure;
import dev.heapql.grammar.NearMatches;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyIterable;
import org.graalvm.polyglot.proxy.ProxyIterator;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** How a script sees something of the heap: as an object with properties that it cannot change. */
abstract class View implements ProxyObject {
  final Bridge bridge;

  View(Bridge bridge) {
    this.bridge = bridge;
  }

  /** One value of each shape that a view has. GraalJS gives each shape a prototype of its own. */
  static ProxyArray samples() {
    ProxyIterable iterable = () -> ProxyIterator.from(Collections.emptyIterator());
    return ProxyArray.fromArray(ProxyObject.fromMap(Map.of()), ProxyArray.fromArray(), iterable);
  }

  /** The names that {@code Object.keys} lists. */
  abstract List<String> keys();

  abstract boolean has(String name);

  /** The property's value, ready for a script. */
  abstract @Nullable Object get(String name);

  /** What a query receives when it is given this view. */
  abstract @Nullable Object unwrap();

  /** What {@code print} and {@code toString} give. */
  abstract String describe();

  /** What to call this in an error. Unlike {@link #describe}, it quotes nothing from the heap. */
  abstract String kind();

  /** The number or boolean that it stands for in arithmetic and comparisons, or null if none. */
  @Nullable Object primitive() {
    return null;
  }

  /** The names that a misspelt one may have been meant as. */
  List<String> likelyNames() {
    return keys();
  }

  /** The error for reading a name that this view lacks. */
  Failure missing(String name) {
    String hint = NearMatches.hint(name, likelyNames());
    return Failure.usage(
        kind() + " has no property '" + name + "'",
        hint.isEmpty() ? "Where that is expected, test for it first: '" + name + "' in x." : hint);
  }

  @Override
  public Object getMemberKeys() {
    return ProxyArray.fromArray(bridge.guard(this::keys).toArray());
  }

  @Override
  public boolean hasMember(String name) {
    return name.equals("toString") || bridge.guard(() -> has(name));
  }

  @Override
  public @Nullable Object getMember(String name) {
    return name.equals("toString")
        ? bridge.function(none -> describe())
        : bridge.guard(() -> get(name));
  }

  @Override
  public void putMember(String name, Value value) {
    bridge.helper(
        "fail", "the heap is read-only: '" + name + "' cannot be set", ExitCode.USAGE_ERROR);
  }
}
