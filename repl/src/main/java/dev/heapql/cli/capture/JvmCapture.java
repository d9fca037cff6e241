package dev.heapql.cli.capture;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A JVM on this machine. Attaching to one may take a SIGQUIT, which kills any process that does not
 * handle it, so nothing is sent before it is known to be safe.
 */
public record JvmCapture(int pid) implements Capture {
  static final String SUCCESS = "Heap dump file created";

  @Override
  public String name() {
    return "process " + pid;
  }

  @Override
  public void dumpTo(Path file, Runner runner) throws IOException {
    if (pid <= 0 || ProcessHandle.of(pid).isEmpty()) {
      throw Failure.unreadable("there is no " + name());
    }
    if (wasStartedWith("-XX:+DisableAttachMechanism")) {
      throw failure("it runs with -XX:+DisableAttachMechanism");
    }
    if (System.getProperty("os.name").equals("Linux")) {
      new LinuxAttach(this, runner).dumpTo(file);
    } else {
      dumpWithJcmd(file, runner);
    }
  }

  Failure cannotBeSignalled() {
    return failure(
        "it would die of the signal that asks it to listen. "
            + "It runs with -Xrs and its socket in the temporary folder is gone, or it is still starting");
  }

  private void dumpWithJcmd(Path file, Runner runner) {
    Runnable whileWaiting = runner.watchdog().current()::throwIfStopped;
    ExternalTool jcmd = findJcmd(runner.io());
    if (jcmd.run(whileWaiting, "-l").text().lines().noneMatch(line -> line.startsWith(pid + " "))) {
      throw Failure.unreadable(name() + " is not a JVM, or belongs to another user");
    }
    if (wouldDieOfJcmd()) {
      throw cannotBeSignalled();
    }
    // The target splits the command at spaces and '=', unless they are in quotes.
    String quote = file.toString().contains("'") ? "\"" : "'";
    ExternalTool.Reply reply =
        jcmd.run(whileWaiting, Integer.toString(pid), "GC.heap_dump", quote + file + quote);
    if (!reply.succeeded() || !reply.text().contains(SUCCESS)) {
      throw failure(reply.errorLine());
    }
  }

  /** On Windows, and where the JVM listens already, jcmd sends no signal. */
  private boolean wouldDieOfJcmd() {
    return !System.getProperty("os.name").startsWith("Windows")
        && (wasStartedWith("-Xrs") || wasStartedWith("-XX:+ReduceSignalUsage"))
        && !Files.exists(Path.of(System.getProperty("java.io.tmpdir"), ".java_pid" + pid));
  }

  private boolean wasStartedWith(String option) {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().arguments())
        .filter(arguments -> List.of(arguments).contains(option))
        .isPresent();
  }

  private static ExternalTool findJcmd(StdIo io) {
    List<Path> folders = new ArrayList<>(ExternalTool.searchPath(io));
    folders.add(0, Path.of(System.getProperty("java.home"), "bin"));
    return ExternalTool.find("jcmd", folders)
        .orElseThrow(() -> Failure.usage("--pid needs jcmd, which comes with a full JDK"));
  }
}
