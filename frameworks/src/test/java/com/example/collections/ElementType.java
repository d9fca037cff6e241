package com.example.collections;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The types for which libraries of primitive collections have a class each. */
enum ElementType {
  BOOLEAN("Boolean", i -> i % 3 == 1),
  BYTE("Byte", i -> (byte) number(i)),
  CHAR("Char", i -> (char) (i < 2 ? i : 'A' + i)),
  SHORT("Short", i -> (short) number(i)),
  INT("Int", ElementType::number),
  LONG("Long", i -> (long) number(i) << (i % 5 == 4 ? 40 : 0)),
  FLOAT("Float", i -> i == 2 ? -0f : i < 2 ? i : number(i) / 2f),
  DOUBLE("Double", i -> i == 2 ? -0d : i < 2 ? i : number(i) / 2d),
  OBJECT("Object", i -> i == 0 ? null : "k" + i);

  /** As it is spelt in the names of classes. */
  final String title;

  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  private final IntFunction<Object> values;

  ElementType(String title, IntFunction<Object> values) {
    this.title = title;
    this.values = values;
  }

  /** They begin with what the libraries use to mark free slots: 0 and 1, or null. */
  List<Object> values(int count) {
    List<Object> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      all.add(values.apply(i));
    }
    return all;
  }

  /** All the sizes for a few types, and for the many others one that fills every field. */
  List<Integer> sizes() {
    return this == INT || this == OBJECT ? List.of(0, 1, 2, 5, 1100) : List.of(40);
  }

  private static int number(int i) {
    return i % 3 == 2 ? -7 * i : i;
  }
}
