package dev.heapql.android.inspection;

import java.util.List;

/** What is known of one object: the reasons why it should be gone or should not, and the rest. */
public record Findings(List<String> leaking, List<String> notLeaking, List<String> labels) {
  public static final Findings NONE = new Findings(List.of(), List.of(), List.of());
}
