package dev.heapql.cli;

import dev.heapql.AcceptedLeaks;
import dev.heapql.OutputFile;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.text.Style;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * {@code --accept}: updates the file of accepted leaks once every dump of the run has been read.
 */
final class AcceptFlag implements Consumer<Dump> {
  private final Path file;
  private final Runner runner;
  private final AcceptedLeaks update;
  private long dumpsLeft;

  private AcceptFlag(Path file, Runner runner, long dumps) {
    this.file = file;
    this.runner = runner;
    this.update = runner.watchdog().call(() -> AcceptedLeaks.update(file));
    this.dumpsLeft = dumps;
  }

  /** Fails now, and not after a slow capture, if the file could not be written. */
  static AcceptFlag begin(ParsedArguments arguments, Runner runner, long dumps) {
    Path file =
        arguments
            .path(Flag.ACCEPTED)
            .orElseThrow(() -> Failure.usage("--accept needs --accepted, which names the file"));
    if (dumps == 0) {
      throw Failure.usage("--accept needs a dump");
    }
    for (Path other : arguments.filesBeside(Flag.ACCEPTED)) {
      if (OutputFile.at(file).isSameAs(other)) {
        throw Failure.usage("--accept would overwrite " + other + ", which this run also uses");
      }
    }
    AcceptFlag flag = new AcceptFlag(file, runner, dumps);
    runner.cleanups().add(flag::tellIfUnwritten);
    return flag;
  }

  /** A dump that fails never counts, so its entries are not taken to be gone. */
  @Override
  public void accept(Dump dump) {
    update.add(dump.heap(), runner.watchdog().current().cancellation());
    if (dumpsLeft == 1) {
      tell(update.write());
    }
    dumpsLeft--;
  }

  private void tell(AcceptedLeaks.Changes changes) {
    StdIo io = runner.io();
    changes.added().forEach(signature -> io.tell(Style.PLAIN, "accepted: ", signature));
    changes.gone().forEach(signature -> io.tell(Style.PLAIN, "gone: ", signature));
    io.tell(
        Style.FAINT,
        "",
        "%s: %s added, %s kept, %s commented out"
            .formatted(file, changes.added().size(), changes.kept().size(), changes.gone().size()));
  }

  private void tellIfUnwritten() {
    if (dumpsLeft > 0) {
      runner.io().note(file + " was not changed, as not every dump could tell its leaks");
    }
  }
}
