package dev.heapql.analysis.retention;

import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Links;
import dev.heapql.model.references.References;
import dev.heapql.model.references.Root;
import java.util.stream.Stream;

/** The references from threads to their stack locals. */
final class Locals {
  private Locals() {}

  static Stream<Link> of(Snapshot snapshot) {
    Links links = snapshot.links();
    return snapshot.roots().all().stream()
        .filter(Root::heldByThread)
        .map(Root::thread)
        .distinct()
        .flatMap(thread -> links.of(thread, edge -> true).stream())
        .filter(link -> link.slot() == References.LOCAL);
  }
}
