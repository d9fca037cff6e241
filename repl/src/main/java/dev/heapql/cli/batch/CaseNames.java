package dev.heapql.cli.batch;

import dev.heapql.cli.run.Check;
import dev.heapql.cli.text.Safe;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Gives each case of a report a name of its own, since GitLab keeps only the first of a name. */
final class CaseNames {
  private final boolean namesDumps;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> uses = new HashMap<>();

  CaseNames(boolean namesDumps) {
    this.namesDumps = namesDumps;
  }

  /** The check's own name, with its dump if there are several, and a number if it is a repeat. */
  String next(Check check) {
    String dump = namesDumps && !check.dump().isEmpty() ? " [" + check.dump() + "]" : "";
    String wanted = Safe.line(check.name() + dump);
    String name;
    do {
      int use = uses.merge(wanted, 1, Integer::sum);
      name = use == 1 ? wanted : wanted + " (" + use + ")";
    } while (!taken.add(name));
    return name;
  }
}
