package dev.heapql.cli;

import dev.heapql.cli.run.StdIo;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the rule file that a user keeps for all runs. */
final class StartupFile {
  private StartupFile() {}

  /** A link that leads nowhere counts, so that reading it fails and its rules are not just lost. */
  static Optional<Path> find(StdIo io) {
    return folder(io, "XDG_CONFIG_HOME")
        .or(() -> folder(io, "APPDATA"))
        .or(() -> folder(io, "HOME").map(home -> home.resolve(".config")))
        .map(configuration -> configuration.resolve("heapql").resolve("rules.heapql"))
        .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS));
  }

  /** XDG says to ignore a relative path, which would let the working folder supply rules. */
  private static Optional<Path> folder(StdIo io, String variable) {
    return io.variable(variable).map(Path::of).filter(Path::isAbsolute);
  }
}
