package dev.heapql.query;

import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.work.Parallel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded random rows in three classes of the same fields, both as Java objects and as a dump. */
final class Tables {
  static final List<String> TEXTS = List.of("", "a", "ab", "b", "é", "東京");
  static final List<String> COLOURS = List.of("RED", "GREEN", "BLUE");

  /** A box, a String and an enum constant, each of which may be null, as may the owner. */
  record Thing(long id, long number, Long box, String text, String colour, Thing owner) {}

  record Table(String name, List<Thing> things) {}

  private final Random random = new Random(11);
  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final Map<String, DumpInstance> colours =
      dump.defineEnum("t.Colour", COLOURS.toArray(String[]::new));
  private final DumpClass base =
      dump.defineClass("t.Thing", "int id", "int number", "box", "text", "colour", "owner");
  private final IdentityHashMap<Thing, DumpInstance> dumped = new IdentityHashMap<>();

  final Table tags = table("Tag", 5, List.of());
  final Table owners = table("Owner", 30, tags.things());

  /** With their strings and boxes they fill more than one block of a parallel scan. */
  final Table items = table("Item", Parallel.BLOCK / 3, owners.things());

  List<Table> all() {
    return List.of(items, owners, tags);
  }

  Path writeTo(Path file) {
    return dump.writeTo(file);
  }

  private Table table(String name, int size, List<Thing> possibleOwners) {
    DumpClass type = base.subclass("t." + name);
    List<Thing> things = new ArrayList<>();
    for (int id = 0; id < size; id++) {
      Thing thing =
          new Thing(
              id,
              random.nextInt(21) - 10,
              anyOrNull(List.of(0L, 1L, 2L, 3L, 7L)),
              anyOrNull(TEXTS),
              anyOrNull(COLOURS),
              anyOrNull(possibleOwners));
      things.add(thing);
      dumped.put(
          thing,
          type.newInstance(
              id,
              (int) thing.number(),
              thing.box(),
              thing.text(),
              colours.get(thing.colour()),
              dumped.get(thing.owner())));
    }
    type.setStatic("ALL", dump.arrayList(things.stream().map(dumped::get).toArray()));
    return new Table(name, things);
  }

  private <T> T anyOrNull(List<T> choices) {
    int index = random.nextInt(choices.size() + 1);
    return index == choices.size() ? null : choices.get(index);
  }
}
