package dev.heapql.cli.shell;

import dev.heapql.NumberFormats;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.OptionValues;
import dev.heapql.cli.run.Settings;
import dev.heapql.cli.text.Style;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** {@code :set}, and the commands that are short for it. */
final class Preferences {
  static final List<String> NAMES = List.of("format", "timing", "rows", "timeout");

  private final Workspace workspace;
  private final Settings settings;

  Preferences(Workspace workspace) {
    this.workspace = workspace;
    this.settings = workspace.runner().settings();
  }

  /** Shows every setting, or shows one after setting it to the value that follows its name. */
  void run(String argument) {
    String[] words = argument.strip().split("\\s*=\\s*|\\s+", 2);
    if (words[0].isEmpty()) {
      NAMES.forEach(this::show);
      settings.parameters.keySet().forEach(name -> show("$" + name));
      return;
    }
    if (words.length == 2) {
      set(words[0], words[1]);
    }
    show(words[0]);
  }

  void switchTiming(String value) {
    String opposite = settings.timing ? "off" : "on";
    run("timing " + (value.isEmpty() ? opposite : value));
  }

  private void set(String name, String value) {
    if (name.startsWith("$")) {
      settings.parameters.put(name.substring(1), OptionValues.parameter(value));
      return;
    }
    String word = value.toLowerCase(Locale.ROOT);
    switch (name) {
      case "format" -> settings.format = OptionValues.format(value);
      case "timing" -> settings.timing = isOn(word);
      case "rows" -> workspace.pager().setRowsToAPage(rows(word));
      case "timeout" ->
          settings.timeout = word.equals("off") ? Duration.ZERO : OptionValues.duration(word);
      default -> throw unknown(name);
    }
  }

  private void show(String name) {
    workspace.io().tell(Style.FAINT, name + " ", valueOf(name));
  }

  private String valueOf(String name) {
    if (name.startsWith("$")) {
      return String.valueOf(settings.parameters.getOrDefault(name.substring(1), "is not set"));
    }
    int rows = workspace.pager().rowsToAPage();
    return switch (name) {
      case "format" -> settings.format.toString();
      case "timing" -> settings.timing ? "on" : "off";
      case "rows" ->
          rows == Pager.FIT_SCREEN
              ? "auto"
              : rows == Integer.MAX_VALUE ? "all" : Integer.toString(rows);
      case "timeout" ->
          settings.timeout.isZero()
              ? "off"
              : NumberFormats.milliseconds((double) settings.timeout.toMillis());
      default -> throw unknown(name);
    };
  }

  private static boolean isOn(String word) {
    if (!word.equals("on") && !word.equals("off")) {
      throw Failure.usage("timing is on or off, not '" + word + "'");
    }
    return word.equals("on");
  }

  private static int rows(String word) {
    if (!word.matches("auto|all|[1-9]\\d{0,8}")) {
      throw Failure.usage("rows is a number above 0, auto or all, not '" + word + "'");
    }
    return switch (word) {
      case "auto" -> Pager.FIT_SCREEN;
      case "all" -> Integer.MAX_VALUE;
      default -> Integer.parseInt(word);
    };
  }

  private static Failure unknown(String name) {
    return Failure.usage(
        "there is no setting '" + name + "'",
        "The settings are " + String.join(", ", NAMES) + ", and parameters such as $name.");
  }
}
