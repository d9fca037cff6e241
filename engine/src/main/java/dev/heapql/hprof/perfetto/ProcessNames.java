package dev.heapql.hprof.perfetto;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The names of processes, from the trace's {@code ProcessTree} messages. */
final class ProcessNames {
  private static final int PROCESSES = 1;
  private static final int PID = 1;
  private static final int CMDLINE = 3;

  private final Map<Long, String> byPid = new HashMap<>();

  void addTree(ProtoReader tree) throws IOException {
    while (tree.next()) {
      if (tree.field() == PROCESSES) {
        addProcess(tree.message());
      }
    }
  }

  /** Empty if the trace does not tell. */
  String of(long pid) {
    return byPid.getOrDefault(pid, "");
  }

  private void addProcess(ProtoReader process) throws IOException {
    long pid = 0;
    String name = null;
    while (process.next()) {
      if (process.field() == PID) {
        pid = process.varint();
      } else if (process.field() == CMDLINE && name == null) {
        name = process.string();
      }
    }
    if (name != null) {
      // It is shown in one line of a note.
      byPid.put(pid, name.replaceAll("\\p{Cntrl}", " "));
    }
  }
}
