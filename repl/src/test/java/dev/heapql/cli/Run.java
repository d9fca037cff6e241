package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Terminals;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A finished run of the command. */
record Run(int code, String out, String err) {
  static final String SAMPLE =
      Path.of("../examples/sample.hprof").toAbsolutePath().normalize().toString();

  /** Runs the command in this process, with no input. */
  static Run of(String... arguments) {
    return with("", Terminals.NONE, Map.of(), arguments);
  }

  static Run onSample(String... arguments) {
    return of(Stream.concat(Stream.of(SAMPLE), Stream.of(arguments)).toArray(String[]::new));
  }

  static Run with(
      String input, Terminals terminals, Map<String, String> environment, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
    int code = Main.run(arguments, new StdIo(in, out, err, terminals, environment));
    return new Run(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Standard output, after checking that the run went well. */
  String output() {
    assertThat(code).withFailMessage("exit code %d: %s", code, err).isZero();
    return out;
  }

  /** Standard error, after checking the exit code and that no stack trace is in it. */
  String error(int expectedCode) {
    assertThat(code).withFailMessage("exit code %d: %s%s", code, out, err).isEqualTo(expectedCode);
    assertThat(err).doesNotContain("\tat ", "a fault in HeapQL");
    return err;
  }
}
