package dev.heapql.cli.shell;

import dev.heapql.HeapOptions;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.ExitCode;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.text.Style;
import java.io.IOError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The loop that reads what the user types, runs it, and survives whatever goes wrong. */
public final class Shell {
  private final Runner runner;
  private final StdIo io;
  private final Terminal terminal;
  private final Workspace workspace;
  private final ShellCommands commands;
  private final LineReader reader;

  private Shell(Runner runner, HeapOptions options, Dump dump, Terminal terminal) {
    this.runner = runner;
    this.io = runner.io();
    this.terminal = terminal;
    this.workspace = new Workspace(runner, options, dump);
    this.commands = new ShellCommands(workspace);
    this.reader = Editor.create(terminal, workspace, commands);
  }

  /** Runs until the user leaves, and returns the exit code. */
  public static int run(Runner runner, HeapOptions options, Dump dump) {
    try (Terminal terminal =
        TerminalBuilder.builder()
            .name("heapql")
            .encoding(StandardCharsets.UTF_8)
            .dumb(true)
            .build()) {
      new Shell(runner, options, dump, terminal).loop();
      return ExitCode.OK;
    } catch (IOException e) {
      throw Failure.cannot("use the terminal", e);
    }
  }

  private void loop() {
    hideControlKeys();
    terminal.handle(Terminal.Signal.INT, signal -> interrupt());
    runner.watchdog().whenStuck(this::offerToLeave);
    try (workspace) {
      attempt(() -> Welcome.show(workspace));
      while (!workspace.hasQuit()) {
        readAndRun();
      }
    } catch (EndOfFileException | IOError terminalClosed) {
      // Ctrl-D, or the window has gone.
    }
  }

  /** Otherwise the terminal would write ^C into the middle of a result. */
  private void hideControlKeys() {
    Attributes attributes = terminal.getAttributes();
    attributes.setLocalFlag(Attributes.LocalFlag.ECHOCTL, false);
    terminal.setAttributes(attributes);
  }

  private void readAndRun() {
    try {
      String text = reader.readLine(prompt());
      attempt(() -> run(text));
    } catch (UserInterruptException e) {
      // Ctrl-C on a half-typed line is only meant to clear it.
      if (e.getPartialLine().isEmpty() && workspace.indexer().stop()) {
        io.note("indexing has stopped. Queries will build what they need");
      }
    }
  }

  private String prompt() {
    String name = workspace.isInJavaScript() ? "    js> " : "heapql> ";
    return io.terminalScreen().paint(Style.GOOD, name);
  }

  private void run(String text) {
    if (text.isBlank()) {
      workspace.pager().showMoreIfAny();
    } else if (ShellCommands.isCommand(text)) {
      commands.run(text);
    } else if (workspace.isInJavaScript()) {
      workspace.evaluate(text);
    } else {
      ShellCommands.meantBy(text)
          .ifPresentOrElse(commands::run, () -> workspace.run(Input.typed(text)));
    }
  }

  private void attempt(Runnable work) {
    if (terminal.getWidth() > 0) {
      io.setWidth(terminal.getWidth());
    }
    workspace.pager().setScreenHeight(terminal.getHeight());
    runner.printer().separated();
    try {
      work.run();
      io.out().flush();
    } catch (RuntimeException | VirtualMachineError e) {
      io.report(Failure.of(e));
    }
  }

  /** Leaving would lose the user's variables, so the choice is theirs. */
  private void offerToLeave(String reason) {
    io.report(
        Failure.usage(
            reason + ", but the work does not stop",
            "Wait for it, or press Ctrl-C to leave HeapQL."));
  }

  private void interrupt() {
    if (runner.watchdog().isStuck()) {
      System.exit(ExitCode.USAGE_ERROR);
    }
    workspace.indexer().stop();
    runner.watchdog().interrupt();
  }
}
