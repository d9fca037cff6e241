package dev.heapql.cli;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs programs that write their own heap to the file in their first argument. */
final class SelfDumps {
  private SelfDumps() {}

  static Path of(Class<?> program, String name) throws IOException {
    Path file = Path.of("target", name).toAbsolutePath();
    Files.deleteIfExists(file);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "-cp", "target/test-classes", program.getName(), file.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("the program failed");
    }
    return file;
  }

  /** Starts a thread whose stack alone holds an object, and waits until it does. */
  static void holdInThread(String name, Supplier<Object> make) {
    CompletableFuture<Void> holding = new CompletableFuture<>();
    Runnable work =
        () -> {
          Object held = make.get();
          holding.complete(null);
          try {
            new CompletableFuture<>().join();
          } finally {
            Reference.reachabilityFence(held);
          }
        };
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    holding.join();
  }
}
