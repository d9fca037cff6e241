package dev.heapql.model;

import java.util.Optional;
import java.util.function.Function;

/**
 * Something harmless that only secrets tell, as the command line tells the application's packages.
 * The view without secrets draws it from the dump itself, and a redacted copy has it on record.
 *
 * @param name what a copy records it under
 */
public record Conclusion(String name, Function<Snapshot, String> draw) {
  public String in(Snapshot snapshot) {
    Optional<String> recorded = snapshot.objects().redaction().flatMap(it -> it.conclusion(name));
    return recorded.orElseGet(() -> draw.apply(snapshot.withSecrets()));
  }
}
