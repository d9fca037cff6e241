package dev.heapql.hprof.perfetto;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the messages of traces, by the numbers in Perfetto's protos, and queries the files. */
final class TraceFiles {
  private TraceFiles() {}

  static byte[] of(List<ProtoMessage> packets) {
    ProtoMessage trace = new ProtoMessage();
    packets.forEach(packet -> trace.message(1, packet));
    return trace.toBytes();
  }

  /** Numbers the messages of one graph, and gives each a packet. */
  static List<ProtoMessage> packets(int sequence, int pid, long nanos, List<ProtoMessage> graphs) {
    List<ProtoMessage> packets = new ArrayList<>();
    for (int index = 0; index < graphs.size(); index++) {
      ProtoMessage graph = graphs.get(index).number(1, pid).number(6, index);
      graph.number(5, index < graphs.size() - 1 ? 1 : 0);
      packets.add(new ProtoMessage().number(8, nanos).message(56, graph).number(10, sequence));
    }
    return packets;
  }

  static ProtoMessage type(long id, String name, long size, long... fields) {
    return new ProtoMessage().number(1, id).text(3, name).number(4, size).packed(6, fields);
  }

  static ProtoMessage object(long id, long type, long... targets) {
    return new ProtoMessage().number(1, id).number(2, type).packed(5, targets);
  }

  static ProtoMessage interned(long id, String text) {
    return new ProtoMessage().number(1, id).text(2, text);
  }

  static Path write(Path folder, byte[] trace) {
    try {
      return Files.write(Files.createTempFile(folder, "heap", ".pftrace"), trace);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A query's rows, each with spaces between its values, and what else it says. */
  record Answer(List<String> rows, String doubts, String notes) {}

  static Answer ask(Path file, String query) {
    return ask(file, HeapOptions.defaults(), query);
  }

  static Answer ask(Path file, HeapOptions options, String query) {
    try (Heap heap = Heap.open(file, options.withTemporaryIndex(true))) {
      Result result = heap.query(query);
      List<String> rows =
          result.stream()
              .map(
                  row ->
                      IntStream.range(0, row.columns().size())
                          .mapToObj(column -> String.valueOf(row.get(column)))
                          .collect(Collectors.joining(" ")))
              .toList();
      return new Answer(rows, result.doubts().toString(), result.information().toString());
    }
  }
}
