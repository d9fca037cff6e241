package dev.heapql.benchmarks;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The seconds that one thread spent in each pass, in the order in which they began. */
record PassTimes(Map<Pass, Double> passes) {
  static final PassTimes NONE = new PassTimes(Map.of());

  private static final Pattern MESSAGE = Pattern.compile("(?m)^pass: (.+)\t(.+)\t(.+)\t(.+)$");

  /** From what a process reported. The time that it could not see is the JVM's own. */
  static PassTimes parse(String messages, double processSeconds) {
    Map<Pass, Double> passes = new LinkedHashMap<>(Map.of(Pass.JVM, processSeconds));
    MESSAGE
        .matcher(messages)
        .results()
        .forEach(
            line -> {
              double seconds = Double.parseDouble(line.group(4));
              passes.put(
                  new Pass(line.group(1), line.group(2), Boolean.parseBoolean(line.group(3))),
                  seconds);
              passes.merge(Pass.JVM, -seconds, Double::sum);
            });
    return new PassTimes(passes);
  }

  String toMessages() {
    StringBuilder text = new StringBuilder();
    passes.forEach(
        (pass, seconds) ->
            text.append(
                "pass: %s\t%s\t%s\t%s\n"
                    .formatted(pass.stage(), pass.name(), pass.isParallel(), seconds)));
    return text.toString();
  }

  List<String> stages() {
    return passes.keySet().stream().map(Pass::stage).distinct().toList();
  }

  PassTimes only(Predicate<Pass> wanted) {
    Map<Pass, Double> kept = new LinkedHashMap<>(passes);
    kept.keySet().removeIf(wanted.negate());
    return new PassTimes(kept);
  }

  double seconds() {
    return passes.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  double serialSeconds() {
    return only(pass -> !pass.isParallel()).seconds();
  }

  double serialPercent() {
    return 100 * serialSeconds() / seconds();
  }
}
