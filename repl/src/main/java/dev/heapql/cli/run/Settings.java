package dev.heapql.cli.run;

import dev.heapql.cli.format.Format;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** How statements are run and shown. The command line sets these, and the shell can change them. */
public final class Settings {
  public Format format = Format.TABLE;
  public boolean timing;

  /** The longest that one statement or script may take. Zero is no limit. */
  public Duration timeout = Duration.ZERO;

  /** Whether scripts may use Java classes, and through them files, processes and the network. */
  public boolean hostAccess;

  /** Whether the checks are going into a test report that must not quote the heap. */
  public boolean checksHideSecrets;

  /** The values of {@code $name} parameters. */
  public final Map<String, Object> parameters = new LinkedHashMap<>();
}
