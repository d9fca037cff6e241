package dev.heapql.hprof.perfetto;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.hprof.HprofOutput;
import dev.heapql.hprof.PerfettoGraph;
import dev.heapql.store.Region;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Amounts;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Writes the {@code converting} stage for one heap graph of a trace. It passes over the graph for
 * its types and names, for what its objects say of their classes, and to write its roots and its
 * objects. So the Java heap holds the classes and one packet, but not the objects.
 */
public final class GraphConverter {
  private static final String SPOOL = "spool";

  private final Path file;
  private final TraceReader trace;
  private final Region spool;
  private final StageWriter stage;
  private final List<GraphPackets> graphs;
  private final int number;
  private final GraphPackets graph;
  private final GraphSchema schema = new GraphSchema();
  private final List<String> damage = new ArrayList<>();
  private long malformed;

  private GraphConverter(
      Path file, TraceReader trace, Region spool, int wanted, StageWriter stage) {
    this.file = file;
    this.trace = trace;
    this.spool = spool;
    this.stage = stage;
    this.graphs = trace.graphs();
    this.number = choose(wanted);
    this.graph = graphs.get(number - 1);
  }

  /**
   * Converts a graph, counted from 1, or the last if that is 0.
   *
   * @param deobfuscates whether to apply the mappings that the trace itself has
   */
  public static void convert(
      InputStream content, Path file, int wanted, boolean deobfuscates, StageWriter stage)
      throws IOException {
    Job.phase(0.2);
    AtomicReference<TraceReader> trace = new AtomicReference<>();
    Region spool;
    try {
      spool =
          stage.scratch().stage(scratch -> trace.set(read(content, file, scratch))).bytes(SPOOL);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
    new GraphConverter(file, requireNonNull(trace.get()), spool, wanted, stage)
        .convert(deobfuscates);
  }

  private static TraceReader read(InputStream content, Path file, StageWriter scratch) {
    TraceReader trace = new TraceReader(file, scratch.file(SPOOL));
    try {
      trace.read(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return trace;
  }

  private int choose(int wanted) {
    if (graphs.isEmpty() && trace.damage().isEmpty()) {
      throw new InputError(
          ErrorCode.NOT_A_DUMP,
          file
              + " is a Perfetto trace with no Java heap graph;"
              + " record one with the data source android.java_hprof");
    }
    if (graphs.isEmpty()) {
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          file
              + " starts like a Perfetto trace, but no heap graph can be read from it: "
              + trace.damage().get(0));
    }
    if (wanted > graphs.size()) {
      throw new InputError(
          ErrorCode.UNKNOWN_SNAPSHOT,
          file + " has no snapshot " + wanted + ": it holds " + graphs.size());
    }
    return wanted == 0 ? graphs.size() : wanted;
  }

  private void convert(boolean deobfuscates) {
    // An earlier graph shows its own losses. But what the trace lacks may be a later one.
    if (number == graphs.size()) {
      damage.addAll(trace.damage());
    }
    damage.addAll(graph.damage());
    Job.phase(0.25);
    malformed +=
        graph.forEach(
            spool,
            schema,
            GraphPackets.TYPES,
            GraphPackets.FIELD_NAMES,
            GraphPackets.LOCATION_NAMES);
    Job.phase(0.5);
    ClassLinker linker = surveyObjects();
    write(linker, readMapping(deobfuscates));
  }

  private ClassLinker surveyObjects() {
    ClassLinker linker = new ClassLinker(schema);
    GraphObject objects = new GraphObject(linker::add);
    malformed += graph.forEach(spool, objects, GraphPackets.OBJECTS);
    addDamage(objects.unidentified, "object is", "objects are", "left out for lack of an id");
    if (linker.largestId() == 0) {
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          file + " holds no objects" + (damage.isEmpty() ? "" : ": " + damage.get(0)));
    }
    return linker;
  }

  private TraceMapping readMapping(boolean deobfuscates) {
    TraceMapping mapping = new TraceMapping(trace.processes.of(graph.pid));
    if (deobfuscates) {
      malformed += trace.mappings.forEach(spool, (index, message) -> mapping.add(message));
    }
    return mapping;
  }

  private void write(ClassLinker linker, TraceMapping mapping) {
    IdSpace ids = new IdSpace(linker.largestId());
    List<GraphType> classes = linker.link(ids.firstUnused());
    ClassDumps classDumps = new ClassDumps(schema, mapping, ids);
    Optional<Instant> time = timeOf(graph);
    HprofOutput out =
        new HprofOutput(
            stage.file("hprof"), ids.idSize(), time.map(Instant::toEpochMilli).orElse(0L));
    InternalReferences internal = new InternalReferences(stage.file(PerfettoGraph.INTERNAL));
    writeHeap(new HeapRecordWriter(schema, linker, classDumps, ids, out, internal));
    internal.flush();
    out.endHeap();
    long[] classesWithoutObjects = writeNames(classes, classDumps, out);

    PerfettoGraph.Facts facts =
        new PerfettoGraph.Facts(number, time.isPresent(), linker.lacksReferents(classes));
    PerfettoGraph.write(
        stage, facts, graphs.stream().map(this::describe).toList(), classesWithoutObjects);
    addDamage(malformed, "record", "records", "of the trace cannot be read");
    addDamage(schema.missingFields(), "field has", "fields have", "no name");
    addDamage(
        linker.brokenHierarchies(),
        "class has",
        "classes have",
        "a superclass that is missing or circular");
    stage.putText("damage", String.join("\n", damage));
  }

  private void writeHeap(HeapRecordWriter records) {
    Job.phase(0.55);
    malformed +=
        graph.forEach(spool, (field, roots) -> records.writeRoots(roots), GraphPackets.ROOTS);
    Job.phase(0.95);
    graph.forEach(spool, new GraphObject(records::writeObject), GraphPackets.OBJECTS);
    addDamage(
        records.misfits(), "object has", "objects have", "more or fewer references than fields");
  }

  /** Returns the offsets of the classes that have no object, which follow the names. */
  private long[] writeNames(List<GraphType> classes, ClassDumps classDumps, HprofOutput out) {
    classes.stream()
        .filter(type -> !type.name().isEmpty())
        .forEach(type -> out.className(type.recordId, classDumps.nameOf(type)));
    List<HprofOutput.ClassDump> withoutObjects =
        classes.stream()
            .filter(type -> type.classObject == 0)
            .map(classDumps::withoutObject)
            .toList();
    withoutObjects.forEach(type -> type.fields().forEach(field -> out.intern(field.name())));
    stage.put("ends", out.writeSymbols());
    return withoutObjects.stream().mapToLong(out::classWithoutObject).toArray();
  }

  private Optional<Instant> timeOf(GraphPackets packets) {
    return trace.clocks.instantOf(packets.timestamp);
  }

  /** As in {@code com.example.shop (pid 4711) at 2026-05-04T10:15:30Z}. */
  private String describe(GraphPackets packets) {
    String name = trace.processes.of(packets.pid);
    String process = name.isEmpty() ? "pid " + packets.pid : name + " (pid " + packets.pid + ")";
    return process
        + timeOf(packets).map(time -> " at " + time.truncatedTo(ChronoUnit.SECONDS)).orElse("");
  }

  private void addDamage(long count, String one, String many, String fault) {
    if (count > 0) {
      damage.add(Amounts.count(count, one, many) + " " + fault);
    }
  }
}
