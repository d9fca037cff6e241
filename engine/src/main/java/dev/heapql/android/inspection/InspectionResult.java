package dev.heapql.android.inspection;

import java.util.List;
import java.util.stream.Stream;

/** What is known of one object: the reasons why it is leaking or is not, and the rest. */
public record InspectionResult(List<String> leaking, List<String> notLeaking, List<String> labels) {
  public static final InspectionResult NONE = new InspectionResult(List.of(), List.of(), List.of());

  InspectionResult and(InspectionResult more) {
    return new InspectionResult(
        join(leaking, more.leaking), join(notLeaking, more.notLeaking), join(labels, more.labels));
  }

  /** The same verdicts, without the inspectors' text, which may quote any field. */
  InspectionResult redacted() {
    List<String> reason = List.of("an inspector says so");
    return new InspectionResult(
        leaking.isEmpty() ? leaking : reason,
        notLeaking.isEmpty() ? notLeaking : reason,
        List.of());
  }

  private static List<String> join(List<String> first, List<String> second) {
    return second.isEmpty()
        ? first
        : Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
