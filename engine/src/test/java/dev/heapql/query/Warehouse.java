package dev.heapql.query;

import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A seeded random dump with four classes of the same fields. The items fill several morsels, and
 * the parts are just too many to be sorted by comparison. Each class has a static list {@code ALL},
 * and one more instance that is unreachable.
 */
public final class Warehouse {
  public static final int TAGS = 4;
  public static final int OWNERS = 14;
  public static final int PARTS = 530;
  public static final int ITEMS = 20_000;

  static final List<String> TEXTS = List.of("", "a", "ab", "a b", "é", "東京", "longer than a word");
  private static final List<Double> REALS =
      List.of(0.0, -0.0, 1.0, 2.0, 0.1, -2.5, 1e18, Double.NaN, Double.POSITIVE_INFINITY);

  private final Random random = new Random(3);
  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final List<DumpInstance> colours;
  private final DumpClass thing;

  private Warehouse() {
    colours =
        dump.defineEnum("w.Colour", "RED", "GREEN", "BLUE").entrySet().stream()
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList();
    thing =
        dump.defineClass(
            "w.Thing",
            "int id",
            "int number",
            "long wide",
            "double real",
            "box",
            "word",
            "label",
            "colour",
            "mixed",
            "owner",
            "links");
    List<DumpInstance> tags = table("Tag", TAGS, List.of());
    List<DumpInstance> owners = table("Owner", OWNERS, tags);
    List<DumpInstance> parts = table("Part", PARTS, owners);
    table("Item", ITEMS, Stream.concat(owners.stream(), parts.stream().limit(OWNERS)).toList());
  }

  public static Path writeTo(Path file) {
    return new Warehouse().dump.writeTo(file);
  }

  private List<DumpInstance> table(String name, int size, List<DumpInstance> owners) {
    DumpClass type = thing.subclass("w." + name);
    List<DumpInstance> rows = new ArrayList<>();
    for (int id = 0; id <= size; id++) {
      rows.add(instance(type, id, owners));
    }
    rows.remove(size / 2);
    type.setStatic("ALL", dump.arrayList(rows.toArray()));
    return rows;
  }

  private DumpInstance instance(DumpClass type, int id, List<DumpInstance> owners) {
    // Most items go without objects of their own, which keeps the dump small.
    boolean isRich = id < PARTS || id % 5 == 0;
    return type.newInstance(
        id,
        random.nextInt(21) - 10,
        random.nextLong() >> random.nextInt(Long.SIZE),
        random.nextBoolean() ? random.nextGaussian() : REALS.get(random.nextInt(REALS.size())),
        isRich ? anyOrNull(List.of(0L, 1L, 2, 3, 7L)) : null,
        isRich ? anyOrNull(TEXTS) : null,
        isRich ? "label " + random.nextInt(ITEMS) : null,
        anyOrNull(colours),
        isRich ? anyOrNull(Arrays.asList(1L, 1.0, 2.5, "a", "RED", true, anyOrNull(owners))) : null,
        anyOrNull(owners),
        id < PARTS ? links(owners) : null);
  }

  private DumpInstance links(List<DumpInstance> owners) {
    return dump.arrayList(
        Stream.generate(() -> anyOrNull(owners)).limit(random.nextInt(4)).toArray());
  }

  private <T> T anyOrNull(List<T> choices) {
    int index = random.nextInt(choices.size() + 1);
    return index == choices.size() ? null : choices.get(index);
  }
}
