package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A program with secrets in its heap and markup in its names, which dumps itself. */
public final class NosyProgram {
  /** Every secret starts with this. */
  static final String SECRET = "s3cret-";

  static final String THREAD = "</script><img src=x onerror=\"document.title='hacked'\">";

  /** No compiler takes this for a class's name, so it is written into the dump afterwards. */
  static final String CLASS = "</script><img>";

  static final String LIFECYCLE = "define destroyed on NosyProgram$Screen = title like '.*field'";

  /** A number that is as secret. */
  static final long CARD = 4111_1111_1111_1111L;

  private static final Map<Object, Object> SESSIONS = new HashMap<>();
  private static final ThreadLocal<Object> CURRENT = new ThreadLocal<>();
  private static Path dump;

  static final class Screen {
    final long card = CARD;
    final String title = SECRET + "field";
    final Object content = new Fourteen_chars();
  }

  static final class Fourteen_chars {
    final Object payload = new long[1 << 20];
  }

  private NosyProgram() {}

  public static void main(String[] arguments) throws IOException {
    System.setProperty("db.password", SECRET + "property");
    SESSIONS.put(SECRET + "key", Map.of(CARD, new Screen()));
    String repeated = (SECRET + "duplicate").repeat(50);
    SESSIONS.put(
        "copies", Stream.generate(() -> new String(repeated.toCharArray())).limit(5000).toList());
    SESSIONS.put(
        "chars", Stream.generate((SECRET + "chars").repeat(50)::toCharArray).limit(500).toList());
    CURRENT.set(SECRET + "local");
    holdInThread("GET /reset?token=" + SECRET + "url");
    holdInThread("mail-worker-7 " + SECRET + "user@example.com");
    Thread.currentThread().setName(THREAD);
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(arguments[0], true);
  }

  /** The thread is the holder of a suspect and of duplicates, and the root of a leak. */
  private static void holdInThread(String name) {
    SelfDumps.holdInThread(
        name, () -> new Object[] {new Screen(), new int[50_000], new int[50_000]});
  }

  /** The program's dump, which all tests share. */
  static synchronized String dump() throws IOException {
    if (dump == null) {
      Path file = SelfDumps.of(NosyProgram.class, "nosy.hprof");
      String bytes = Files.readString(file, ISO_8859_1);
      dump = Files.writeString(file, bytes.replace("Fourteen_chars", CLASS), ISO_8859_1);
    }
    return dump.toString();
  }
}
