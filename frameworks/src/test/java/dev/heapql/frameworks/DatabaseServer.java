package dev.heapql.frameworks;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * A database server on a free port of the loopback address. Its programs are looked for in {@code
 * $DATABASES_HOME/bin}, and a test that lacks them is skipped.
 */
record DatabaseServer(Process process, String url) implements AutoCloseable {
  private static final Duration START = Duration.ofMinutes(1);

  static DatabaseServer postgreSql(Path folder) throws IOException {
    Path data = openToAll(folder).resolve("postgresql");
    Processes.run(
        command("initdb", "--no-sync", "--auth=trust", "--username=test", data.toString()),
        folder.resolve("initdb.log"),
        data);
    int port = freePort();
    return start(
        command("postgres", "-D", data.toString(), "-h", "127.0.0.1", "-k", "", "-p", "" + port),
        folder.resolve("postgres.log"),
        "ready to accept connections",
        "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=test");
  }

  static DatabaseServer mySql(Path folder) throws IOException {
    Path data = openToAll(folder).resolve("mysql");
    Processes.run(
        command("mysqld", "--no-defaults", "--initialize-insecure", "--datadir=" + data),
        folder.resolve("initialize.log"),
        data);
    int port = freePort();
    return start(
        command(
            "mysqld",
            "--no-defaults",
            "--datadir=" + data,
            "--socket=" + data.resolve("socket"),
            "--mysqlx=OFF",
            "--bind-address=127.0.0.1",
            "--port=" + port),
        folder.resolve("mysqld.log"),
        "ready for connections",
        "jdbc:mysql://127.0.0.1:" + port + "/?user=root");
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private static DatabaseServer start(List<String> command, Path log, String ready, String url)
      throws IOException {
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    DatabaseServer server = new DatabaseServer(process, url);
    Instant deadline = Instant.now().plus(START);
    while (!Files.readString(log).contains(ready)) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        server.close();
        throw new AssertionError("the database did not start:\n" + Files.readString(log));
      }
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
    return server;
  }

  /** The servers refuse to run as root. */
  private static List<String> command(String program, String... arguments) {
    String home = System.getenv("DATABASES_HOME");
    assumeTrue(
        home != null && Files.isExecutable(Path.of(home, "bin", program)),
        program + " is not in $DATABASES_HOME/bin");
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.add(Path.of(home, "bin", program).toString());
    command.addAll(List.of(arguments));
    return command;
  }

  private static Path openToAll(Path folder) throws IOException {
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
