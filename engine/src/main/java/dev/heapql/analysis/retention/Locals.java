package dev.heapql.analysis.retention;

import dev.heapql.model.Link;
import dev.heapql.model.Links;
import dev.heapql.model.References;
import dev.heapql.model.Root;
import dev.heapql.model.Snapshot;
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
