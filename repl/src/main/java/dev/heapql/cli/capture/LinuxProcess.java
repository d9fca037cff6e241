package dev.heapql.cli.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code /proc} tells of a process, without touching it. */
final class LinuxProcess {
  private static final int SIGQUIT = 3;

  /** The lines Uid and Gid give the real id first. */
  private static final int EFFECTIVE = 1;

  private final Path proc;
  private final Map<String, List<String>> status = new HashMap<>();

  private LinuxProcess(Path proc) throws IOException {
    this.proc = proc;
    for (String line : Files.readAllLines(proc.resolve("status"), ISO_8859_1)) {
      String[] keyAndValues = line.split(":", 2);
      if (keyAndValues.length == 2) {
        status.put(keyAndValues[0], List.of(keyAndValues[1].strip().split("\\s+", -1)));
      }
    }
  }

  static LinuxProcess of(int pid) throws IOException {
    return new LinuxProcess(Path.of("/proc", Integer.toString(pid)));
  }

  static LinuxProcess self() throws IOException {
    return new LinuxProcess(Path.of("/proc/self"));
  }

  /** Differs from the id that was asked for, if that was a thread's. */
  int pid() {
    return Integer.parseInt(value("Tgid", 0));
  }

  /** The id by which the process knows itself, which differs in a container. */
  String innerPid() {
    List<String> ids = status.getOrDefault("NSpid", List.of(value("Tgid", 0)));
    return ids.get(ids.size() - 1);
  }

  int uid() {
    return Integer.parseUnsignedInt(value("Uid", EFFECTIVE));
  }

  int gid() {
    return Integer.parseUnsignedInt(value("Gid", EFFECTIVE));
  }

  boolean isStopped() {
    return value("State", 0).equalsIgnoreCase("T");
  }

  /** Before Java 9, HotSpot may leave its threads unnamed, but then maps its performance data. */
  boolean isHotSpot() {
    return threadNames().contains("VM Thread")
        || linesOf(proc.resolve("maps"))
            .anyMatch(line -> line.matches(".*/hsperfdata_[^/]+/" + innerPid() + "( .*)?"));
  }

  /**
   * Whether a HotSpot JVM itself handles SIGQUIT. Under {@code -Xrs} it has no thread for that, and
   * any handler is that of a host program, which may take the signal as an order to quit.
   */
  boolean survivesSigquit() {
    Set<String> threads = threadNames();
    return new BigInteger(value("SigCgt", 0), 16).testBit(SIGQUIT - 1)
        // The kernel cuts names at 15 characters.
        && (threads.contains("Signal Dispatch") || !threads.contains("VM Thread"));
  }

  /** Whether the process would write to this folder of ours, given its path. */
  boolean shares(Path folder) {
    try {
      return Files.isSameFile(proc.resolve("ns/mnt"), Path.of("/proc/self/ns/mnt"))
          && folder(folder.toString()).equals(folder);
    } catch (IOException mayNotLook) {
      return true;
    }
  }

  /** Our path to what the process knows by this absolute path. If it can, that outlasts it. */
  Path folder(String absolute) {
    Path direct = Path.of(absolute);
    Path root = proc.resolve("root");
    Path throughRoot = Path.of(root + absolute);
    try {
      return Files.isSameFile(direct, throughRoot) ? direct : throughRoot;
    } catch (IOException oneIsMissing) {
      return Files.isDirectory(root) ? throughRoot : direct;
    }
  }

  private Set<String> threadNames() {
    return Stream.ofNullable(proc.resolve("task").toFile().listFiles())
        .flatMap(Stream::of)
        .flatMap(thread -> linesOf(thread.toPath().resolve("comm")))
        .collect(Collectors.toSet());
  }

  private String value(String key, int index) {
    return status.getOrDefault(key, List.of("0", "0")).get(index);
  }

  /** None for a thread that has just ended, or a file that we may not read. */
  private static Stream<String> linesOf(Path file) {
    try {
      return Files.readAllLines(file, ISO_8859_1).stream();
    } catch (IOException e) {
      return Stream.empty();
    }
  }
}
