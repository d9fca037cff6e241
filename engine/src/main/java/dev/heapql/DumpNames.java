package dev.heapql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Which files of a folder are dumps, and which mapping is a dump's own. Both go by names alone. */
public final class DumpNames {
  private static final Pattern DUMP_ENDING =
      Pattern.compile(
          "(?i)\\.(hprof|heapdump|perfetto-trace|perfetto-java-heap-dump|pftrace)(\\.(gz|zip|zst|xz|bz2|tar|tgz))*$");

  private DumpNames() {}

  /** Whether a file is taken for a dump, such as {@code app.hprof} or {@code app.hprof.zst}. */
  public static boolean isDump(String fileName) {
    return !fileName.startsWith(".") && DUMP_ENDING.matcher(fileName).find();
  }

  /**
   * Where a dump's own mapping may be. The first that exists counts. For {@code 1.2/a.hprof.gz}
   * they are {@code 1.2/a.map}, {@code 1.2/a.mapping.txt}, {@code 1.2/mapping.txt} and {@code
   * mapping.txt}.
   *
   * @param dump its path from the folder that was searched, with {@code /} between the names
   * @return paths from that folder too
   */
  public static List<String> mappingsOf(String dump) {
    String stem = DUMP_ENDING.matcher(dump).replaceFirst("");
    List<String> mappings = new ArrayList<>(List.of(stem + ".map", stem + ".mapping.txt"));
    for (int slash = dump.lastIndexOf('/'); slash >= 0; slash = dump.lastIndexOf('/', slash - 1)) {
      mappings.add(dump.substring(0, slash + 1) + "mapping.txt");
    }
    mappings.add("mapping.txt");
    return List.copyOf(mappings);
  }
}
