package dev.heapql.model.trace;

import dev.heapql.model.objects.HeapObjects;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the Strings that name Clojure's variables. Those names are code, and so no secrets. */
public record ClojureVars(HeapObjects objects) {
  static final String CLASS_NAME = "clojure.lang.Var";

  /** The Strings of all variables. Some may be {@code NONE}. */
  public IntStream allNames() {
    return Arrays.stream(objects.instancesOf(CLASS_NAME))
        .flatMap(variable -> IntStream.of(namespaceOf(variable), nameOf(variable)));
  }

  int namespaceOf(int variable) {
    return field(field(field(variable, "ns"), "name"), "name");
  }

  int nameOf(int variable) {
    return field(field(variable, "sym"), "name");
  }

  private int field(int id, String name) {
    return objects.field(name).reference(id);
  }
}
