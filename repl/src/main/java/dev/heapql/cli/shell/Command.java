package dev.heapql.cli.shell;

import java.util.function.Consumer;

/**
 * A command of the shell. Dispatch, help and completion all read this.
 *
 * @param name with its colon
 * @param usage how its argument is written. Optional parts are in square brackets
 */
record Command(
    String name, String usage, Argument argument, String summary, Consumer<String> action) {
  /** What follows the name, and so how to complete and colour it. */
  enum Argument {
    NONE,
    FILE,
    QUERY,
    JAVASCRIPT,
    FORMAT,
    SWITCH,
    SETTING,
    TOPIC
  }

  boolean needsArgument() {
    return !usage.isEmpty() && !usage.startsWith("[");
  }

  String synopsis() {
    return usage.isEmpty() ? name : name + " " + usage;
  }
}
