package com.example.support;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** How a program under test ends. */
public final class Dumps {
  /** The system property that names the dump to write. */
  public static final String FILE_PROPERTY = "dump";

  private Dumps() {}

  /** The folder of the dump, in which a program may keep other files. */
  public static Path folder() {
    return Path.of(System.getProperty(FILE_PROPERTY)).getParent();
  }

  /** Dumps the live objects, and stops the JVM without waiting for its threads. */
  public static void dumpAndExit() throws IOException {
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
        .dumpHeap(System.getProperty(FILE_PROPERTY), true);
    Runtime.getRuntime().halt(0);
  }
}
