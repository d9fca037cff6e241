package dev.heapql.cli;

import dev.heapql.cli.run.Failure;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;

/** What the first operand can ask for, in place of naming a dump. */
@SuppressWarnings("ImmutableEnumChecker") // The sets of flags are never changed.
enum Subcommand {
  SERVE("DUMP", "Explore a dump in a browser.", servingFlags()),
  MCP("[FOLDER...]", "Let a coding agent query the dumps there.", agentFlags()),
  REDACT(
      "IN OUT",
      "Copy a dump without its secrets.",
      EnumSet.of(
          Flag.MAPPING,
          Flag.RULES,
          Flag.NO_STARTUP_FILE,
          Flag.SNAPSHOT,
          Flag.CACHE_DIR,
          Flag.THREADS)),
  CACHE("[list | clear]", "List or remove the stored indexes.", EnumSet.allOf(Flag.class)),
  COMPLETION(
      "bash|zsh|fish", "Print a completion script for your shell.", EnumSet.allOf(Flag.class));

  final String operands;
  final String summary;
  private final EnumSet<Flag> flags;

  Subcommand(String operands, String summary, EnumSet<Flag> flags) {
    this.operands = operands;
    this.summary = summary;
    this.flags = flags;
  }

  static Optional<Subcommand> named(String name) {
    return Arrays.stream(values()).filter(each -> each.toString().equals(name)).findFirst();
  }

  /** A flag that did nothing would let its user believe that it had. */
  void refuseOtherFlags(ParsedArguments arguments) {
    for (Flag flag : EnumSet.complementOf(flags)) {
      if (arguments.has(flag)) {
        throw Failure.usage("heapql " + this + " does not take " + flag);
      }
    }
  }

  private static EnumSet<Flag> servingFlags() {
    EnumSet<Flag> flags = readingFlags();
    flags.addAll(Flag.Group.CAPTURE.flags());
    flags.add(Flag.PORT);
    return flags;
  }

  private static EnumSet<Flag> agentFlags() {
    EnumSet<Flag> flags = readingFlags();
    flags.add(Flag.STRINGS);
    return flags;
  }

  private static EnumSet<Flag> readingFlags() {
    EnumSet<Flag> flags =
        EnumSet.of(
            Flag.TIMEOUT,
            Flag.RULES,
            Flag.NO_STARTUP_FILE,
            Flag.EXTENSION,
            Flag.ACCEPTED,
            Flag.CACHE_DIR,
            Flag.THREADS);
    flags.addAll(Flag.Group.READ.flags());
    return flags;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
