package dev.heapql.cli.script;

import static java.util.Objects.requireNonNull;

import dev.heapql.cli.run.ExitCode;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.TextOutput;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;

/** Turns what a script threw into a message, at the script's own line. */
final class ScriptErrors {
  private ScriptErrors() {}

  static RuntimeException explain(PolyglotException e) {
    if (e.isHostException() && e.asHostException() instanceof TextOutput.Failed failed) {
      return failed;
    }
    String message = String.valueOf(e.getMessage()).stripTrailing();
    // A syntax error already names its place and quotes its line.
    String place = e.isSyntaxError() ? "" : place(e);
    String hint =
        message.matches("(?s).*(Java is not defined|is not allowed|Operation is not allowed).*")
            ? "\nScripts reach Java, files and the network only with --allow-host-access."
            : "";
    return new Failure(exitCode(e), place + message + hint, e);
  }

  private static String place(PolyglotException e) {
    for (PolyglotException.StackFrame frame : e.getPolyglotStackTrace()) {
      SourceSection section = frame.isGuestFrame() ? frame.getSourceLocation() : null;
      if (section != null && section.isAvailable() && !section.getSource().isInternal()) {
        return section.getSource().getName() + ":" + section.getStartLine() + ": ";
      }
    }
    return "";
  }

  private static int exitCode(PolyglotException e) {
    Value thrown = e.getGuestObject();
    boolean hasCode =
        thrown != null && thrown.hasMember("exitCode") && thrown.getMember("exitCode").fitsInInt();
    return hasCode
            && requireNonNull(thrown).getMember("exitCode").asInt() == ExitCode.UNREADABLE_INPUT
        ? ExitCode.UNREADABLE_INPUT
        : ExitCode.USAGE_ERROR;
  }
}
