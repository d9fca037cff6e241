package dev.heapql.cli.page;

/** Something that has a view of its own in the explorer. */
public sealed interface Destination {
  /** The page of an object. */
  record OfObject(long address) implements Destination {}

  /** The objects of exactly one class. */
  record Instances(String className) implements Destination {}

  /** The map of what an object retains. */
  record Subtree(long address) implements Destination {}

  /** What clearing a reference would free. The field is as {@code references()} names it. */
  record Clearing(long source, String field, long target) implements Destination {}

  /** All the rows of a query. */
  record Answer(String query) implements Destination {}
}
