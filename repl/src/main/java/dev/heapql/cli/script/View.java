package dev.heapql.cli.script;

import dev.heapql.cli.run.ExitCode;
import java.util.List;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** How a script sees something of the heap: as an object with properties that it cannot change. */
abstract class View implements ProxyObject {
  final Bridge bridge;

  View(Bridge bridge) {
    this.bridge = bridge;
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
        "fail", "the heap is read-only: '" + name + "' cannot be set", ExitCode.WRONG_CALL);
  }
}
