package dev.heapql.hprof;

import dev.heapql.hprof.BlockWriter.Block;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongTable;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * The top-level records that give a snapshot its names and stacks. HotSpot writes its whole symbol
 * table, with the program's string literals, so only the symbols that name something are among
 * them.
 */
final class NameRecords {
  private static final int RECORDS_PER_BLOCK = 1 << 14;

  /** The method's name, its signature and its file follow the id of a frame. */
  private static final int SYMBOLS_OF_FRAME = 3;

  private final DumpCatalog catalog;
  private final Hprof hprof;
  private final int idSize;
  private final List<Block> blocks = new ArrayList<>();

  private NameRecords(DumpCatalog catalog) {
    this.catalog = catalog;
    this.hprof = catalog.hprof();
    this.idSize = hprof.idSize();
  }

  /** Each record comes after those that it refers to. */
  static List<Block> of(DumpCatalog catalog) {
    return new NameRecords(catalog).all();
  }

  private List<Block> all() {
    long[] loaded = bodiesIn("classNames", "classSerials");
    long[] frames = bodiesIn("frames");
    add(TopLevelRecords.SYMBOL, symbolsNaming(loaded, frames), catalog::symbolLength);
    add(TopLevelRecords.LOAD_CLASS, loaded, body -> 2L * (idSize + Integer.BYTES));
    add(TopLevelRecords.STACK_FRAME, frames, body -> 4L * idSize + 2 * Integer.BYTES);
    add(TopLevelRecords.STACK_TRACE, bodiesIn("traces"), catalog::traceLength);
    return blocks;
  }

  /** In the order of the dump, where the later of two records for one thing counts. */
  private long[] bodiesIn(String... tables) {
    return Arrays.stream(tables)
        .flatMapToLong(table -> catalog.table(table).values())
        .sorted()
        .distinct()
        .toArray();
  }

  private long[] symbolsNaming(long[] loaded, long[] frames) {
    LongSet ids = new LongOpenHashSet();
    for (long body : loaded) {
      ids.add(catalog.nameIdOfLoaded(body));
    }
    for (long body : frames) {
      LongStream.rangeClosed(1, SYMBOLS_OF_FRAME)
          .forEach(index -> ids.add(hprof.id(body + index * idSize)));
    }
    for (ClassRecord type : catalog.classes()) {
      Job.checkpoint();
      type.slots().forEach(slot -> ids.add(slot.nameId()));
    }
    LongColumn heaps = catalog.heaps();
    for (int i = 1; i < heaps.length(); i += 2) {
      ids.add(heaps.get(i));
    }
    return ids.longStream()
        .filter(id -> id != RedactionMark.SYMBOL_ID)
        .map(catalog::symbolBody)
        .filter(body -> body != LongTable.ABSENT)
        .sorted()
        .toArray();
  }

  /** Only as much of each body is copied as its kind of record has a meaning for. */
  private void add(int tag, long[] bodies, LongUnaryOperator lengthOf) {
    for (int first = 0; first < bodies.length; first += RECORDS_PER_BLOCK) {
      int from = first;
      int to = Math.min(bodies.length, first + RECORDS_PER_BLOCK);
      blocks.add(
          records -> {
            for (int i = from; i < to; i++) {
              long length = lengthOf.applyAsLong(bodies[i]);
              records.startRecord(tag, length);
              records.copy(bodies[i], bodies[i] + length);
            }
          });
    }
  }
}
