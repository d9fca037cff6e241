package dev.heapql.cli.capture;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.StdIo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A JVM on this machine, dumped by the JDK's {@code jcmd}. */
public record JvmCapture(int pid) implements Capture {
  @Override
  public String name() {
    return "process " + pid;
  }

  @Override
  public void dumpTo(Path file, StdIo io) {
    if (pid <= 0 || ProcessHandle.of(pid).isEmpty()) {
      throw Failure.unreadable("there is no " + name());
    }
    Tool jcmd = findJcmd(io);
    // Attaching sends SIGQUIT, which kills any program that is not a JVM.
    if (!hasJvmLoaded() && !isListedBy(jcmd)) {
      throw Failure.unreadable(name() + " is not a JVM, or belongs to another user");
    }
    // The target splits the command at spaces and '=', unless they are in quotes.
    String quote = file.toString().contains("'") ? "\"" : "'";
    Tool.Reply reply = jcmd.run(Integer.toString(pid), "GC.heap_dump", quote + file + quote);
    if (!reply.succeeded() || !reply.text().contains("Heap dump file created")) {
      throw Failure.unreadable("cannot dump " + name() + ": " + reply.complaint());
    }
    if (!Files.exists(file)) {
      throw Failure.unreadable(
          name()
              + " wrote "
              + file
              + " in its own file system, as in a container: copy it from there");
    }
  }

  private static Tool findJcmd(StdIo io) {
    List<Path> folders = new ArrayList<>(Tool.searchPath(io));
    folders.add(0, Path.of(System.getProperty("java.home"), "bin"));
    return Tool.find("jcmd", folders)
        .orElseThrow(() -> Failure.wrongCall("--pid needs jcmd, which comes with a full JDK"));
  }

  /** Works on Linux only, but there also for a JVM that publishes no performance data. */
  private boolean hasJvmLoaded() {
    Path maps = Path.of("/proc", Integer.toString(pid), "maps");
    try (Stream<String> mappings = Files.lines(maps, StandardCharsets.ISO_8859_1)) {
      return mappings.anyMatch(mapping -> mapping.contains("/libjvm.so"));
    } catch (IOException | UncheckedIOException notReadable) {
      return false;
    }
  }

  private boolean isListedBy(Tool jcmd) {
    return jcmd.run("-l").text().lines().anyMatch(line -> line.startsWith(pid + " "));
  }
}
