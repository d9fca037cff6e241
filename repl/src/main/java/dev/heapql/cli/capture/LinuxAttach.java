package dev.heapql.cli.capture;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.heapql.cli.run.Cleanups;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Has a JVM on Linux dump its heap. It does without {@code jcmd}, which in Java 17 signals whatever
 * it is pointed at, and does not find the socket of a JVM that has a private {@code /tmp}.
 */
final class LinuxAttach {
  private static final int ROOT = 0;
  private static final Duration TIME_TO_LISTEN = Duration.ofSeconds(10);

  private final JvmCapture capture;
  private final Runner runner;
  private final Runnable whileWaiting;
  private final LinuxProcess target;
  private final int ourUid;
  private final Path socket;

  LinuxAttach(JvmCapture capture, Runner runner) throws IOException {
    this.capture = capture;
    this.runner = runner;
    this.whileWaiting = runner.watchdog().current()::throwIfStopped;
    this.target = LinuxProcess.of(capture.pid());
    this.ourUid = LinuxProcess.self().uid();
    this.socket = target.folder("/tmp").resolve(".java_pid" + target.innerPid());
  }

  void dumpTo(Path file) throws IOException {
    requireUsableTarget();
    if (!isListening()) {
      askToListen();
    }
    if (target.uid() == ourUid && target.shares(requireNonNull(file.getParent()))) {
      requireSuccess(AttachSocket.dumpHeap(socket, file.toString(), whileWaiting));
    } else {
      dumpInTargetsOwnFolder(file);
    }
  }

  private void requireUsableTarget() {
    if (target.pid() != capture.pid()) {
      throw Failure.unreadable(capture.pid() + " is a thread of process " + target.pid());
    } else if (!target.isHotSpot()) {
      throw Failure.unreadable(capture.name() + " is not a JVM, or not a HotSpot one");
    } else if (target.uid() != ourUid && ourUid != ROOT) {
      throw capture.failure("it belongs to another user. Run HeapQL as that user, or as root");
    } else if (target.isStopped()) {
      throw capture.failure("it is suspended");
    }
  }

  /** Anyone may make a socket of that name in {@code /tmp}. */
  private boolean isListening() throws IOException {
    return Files.exists(socket, NOFOLLOW_LINKS)
        && Files.getAttribute(socket, "unix:uid", NOFOLLOW_LINKS).equals(target.uid())
        && AttachSocket.isListening(socket);
  }

  /** On SIGQUIT a JVM opens its socket if it finds this file, and prints its threads if not. */
  private void askToListen() throws IOException {
    if (!target.survivesSigquit()) {
      throw capture.cannotBeSignalled();
    }
    Path request = socket.resolveSibling(".attach_pid" + target.innerPid());
    Cleanups.Cleanup removal = runner.cleanups().add(request.toFile()::delete);
    try (removal) {
      if (request.toFile().createNewFile() && target.uid() != ourUid) {
        Files.setAttribute(request, "unix:uid", target.uid(), NOFOLLOW_LINKS);
      }
      new ExternalTool(Path.of("/bin/sh")).run(whileWaiting, "-c", "kill -s QUIT " + target.pid());
      StallTimer timer = new StallTimer(TIME_TO_LISTEN);
      while (!isListening()) {
        if (timer.hasExpired()) {
          throw capture.failure("it does not answer. It may be hung, or have attaching turned off");
        }
        ExternalTool.pause(whileWaiting);
      }
    }
  }

  /** The JVM writes the file itself, as its own user and in its own view of the file system. */
  private void dumpInTargetsOwnFolder(Path file) throws IOException {
    // /tmp is often in memory, where a dump could take a container past its limit.
    String parent =
        Stream.of("/var/tmp", "/tmp")
            .filter(folder -> Files.isWritable(target.folder(folder)))
            .findFirst()
            .orElseThrow(() -> capture.failure("it has no temporary folder to write to"));
    CaptureFolder folder = CaptureFolder.createIn(target.folder(parent));
    Cleanups.Cleanup removal = runner.cleanups().add(folder::remove);
    try (removal) {
      folder.handTo(target.uid());
      String name = parent + "/" + target.folder(parent).relativize(folder.dump());
      String reply = AttachSocket.dumpHeap(socket, name, whileWaiting);
      boolean wasRefused = reply.isEmpty() && !Files.exists(folder.dump());
      requireSuccess(wasRefused && target.uid() != ourUid ? askAsItsUser(name) : reply);
      Files.move(folder.dump(), file);
    }
  }

  /** Java 8 hangs up on anyone but its own user and group, even on root. */
  private String askAsItsUser(String dump) throws IOException {
    ExternalTool setpriv =
        ExternalTool.find("setpriv", ExternalTool.searchPath(runner.io()))
            .orElseThrow(() -> capture.failure("it answers only its own user. Run HeapQL as that"));
    CaptureFolder folder = CaptureFolder.createIn(Path.of("/tmp"));
    Cleanups.Cleanup removal = runner.cleanups().add(folder::remove);
    try (removal) {
      folder.handTo(target.uid());
      Path jar = writeJarOfAttachSocket(folder.path().resolve("attach.jar"));
      return setpriv
          .run(
              whileWaiting,
              "--reuid=" + Integer.toUnsignedString(target.uid()),
              "--regid=" + Integer.toUnsignedString(target.gid()),
              "--clear-groups",
              "--reset-env",
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-XX:-UsePerfData",
              "-cp",
              jar.toString(),
              AttachSocket.class.getName(),
              socket.toString(),
              dump)
          .text();
    }
  }

  /** HeapQL's own jars may lie where that user cannot read them. */
  private static Path writeJarOfAttachSocket(Path jar) throws IOException {
    String entry = AttachSocket.class.getName().replace('.', '/') + ".class";
    try (InputStream code = requireNonNull(AttachSocket.class.getResourceAsStream("/" + entry));
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry(entry));
      code.transferTo(out);
    }
    return Files.setPosixFilePermissions(jar, PosixFilePermissions.fromString("r--r--r--"));
  }

  private void requireSuccess(String reply) {
    // The JVM announces the dump before it starts, and says how it went only at the end.
    if (reply.isBlank() || reply.strip().endsWith("...")) {
      throw capture.failure("it hung up before the dump was complete. It may have died");
    } else if (!reply.contains(JvmCapture.SUCCESS)) {
      throw capture.failure(new ExternalTool.Reply(false, reply).errorLine());
    }
  }
}
