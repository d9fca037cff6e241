package dev.heapql.hprof;

import dev.heapql.store.LongColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Says that a dump was converted from a heap graph in a Perfetto trace, and has what hprof cannot
 * say of it. Such a dump has no text, no elements of primitive arrays, and hardly a primitive
 * field.
 *
 * <pre>
 * converting.hprof     byte[]             the records that HprofOutput wrote, followed by those of
 *                                         the classes that have no object
 * converting.ends      long[1]            where the former end
 * converting.types     long[types]        the offset of each of the latter
 * converting.damage    byte[]             UTF-8: a line for each cause
 * converting.graph     long[3]            the components of Facts, in order
 * converting.graphs    byte[]             UTF-8: a line that names each graph of the trace
 * converting.internal  long[2 * targets]  the offset of an object's record, ascending, and the
 *                                         address of one that it holds without a field
 * </pre>
 */
public final class PerfettoGraph {
  /** The column that its writer fills as it goes. */
  public static final String INTERNAL = "internal";

  /** The hint for a field that a graph lacks. */
  public static final String ONLY_REFERENCES =
      "A heap graph has only the fields that hold references. An hprof dump has all.";

  private final Facts facts;
  private final List<String> graphs;
  private final LongColumn types;
  private final LongColumn internal;

  /**
   * What the conversion found.
   *
   * @param number of this graph among those of the trace, from 1
   * @param hasTime whether the time in the header is the graph's
   * @param lacksReferents whether the writer left out those of some {@code Reference} objects
   */
  public record Facts(int number, boolean hasTime, boolean lacksReferents) {}

  PerfettoGraph(Stage stage) {
    LongColumn column = stage.longs("graph");
    this.facts = new Facts((int) column.get(0), column.get(1) != 0, column.get(2) != 0);
    this.graphs = stage.text("graphs").lines().toList();
    this.types = stage.longs("types");
    this.internal = stage.longs(INTERNAL);
  }

  public static void write(StageWriter stage, Facts facts, List<String> graphs, long[] types) {
    stage.put("graph", facts.number(), facts.hasTime() ? 1 : 0, facts.lacksReferents() ? 1 : 0);
    stage.putText("graphs", String.join("\n", graphs));
    stage.put("types", types);
  }

  /** The bytes before the elements of an array on ART, which aligns those to their width. */
  public static int arrayHeaderBytes(BasicType element) {
    return elementBytes(element) == Long.BYTES ? 16 : 12;
  }

  public static int elementBytes(BasicType element) {
    return element.width(Integer.BYTES);
  }

  public Facts facts() {
    return facts;
  }

  /** The process of each graph of the trace, and its time if that is known. */
  public List<String> graphs() {
    return graphs;
  }

  long[] classesWithoutObjects() {
    return types.toArray();
  }

  /** Gives the record of each object that has internal references, once for each of those. */
  public void forEachInternalHolder(LongConsumer records) {
    for (int i = 0; i < internal.length(); i += 2) {
      records.accept(internal.get(i));
    }
  }

  /** Gives the addresses that the object with this record holds without a field. */
  public void forEachInternalTarget(long record, LongConsumer addresses) {
    int pairs = internal.length() / 2;
    int low = 0;
    int high = pairs;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (internal.get(2 * middle) < record) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    for (int pair = low; pair < pairs && internal.get(2 * pair) == record; pair++) {
      addresses.accept(internal.get(2 * pair + 1));
    }
  }
}
