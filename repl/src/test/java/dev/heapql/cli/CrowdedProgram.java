package dev.heapql.cli;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A program with more of everything than a report has room for, which dumps itself. */
public final class CrowdedProgram {
  static final int WORKERS = 520;
  static final String LIFECYCLE = "define destroyed on CrowdedProgram$Screen = true";

  private static final List<Object> LISTENERS = new ArrayList<>();
  private static final List<Object> REGISTRY = new ArrayList<>();
  private static final List<Object> OTHERS = new ArrayList<>();
  private static final List<Object> PAIR = new ArrayList<>();
  private static final List<Object> PLUGINS = new ArrayList<>();
  static final Object SHADOWED = new Derived();
  static Screen lastScreen;
  private static Path dump;

  abstract static class Screen {}

  static final class Cart extends Screen {
    final Object picture = new byte[10_000];
  }

  static final class Search extends Screen {
    final Object picture = new byte[20_000];
  }

  static final class Login extends Screen {}

  static class Base {
    final Object data = new byte[1000];
  }

  static final class Derived extends Base {
    @SuppressWarnings("HidingField") // That is what it is for.
    final Object data = new byte[2000];
  }

  private CrowdedProgram() {}

  public static void main(String[] arguments) throws Exception {
    fill();
    for (int i = 0; i < WORKERS; i++) {
      Thread worker = new Thread(CrowdedProgram::rest, "worker-" + i);
      worker.setDaemon(true);
      worker.start();
    }
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(arguments[0], true);
  }

  private static void fill() throws Exception {
    lastScreen = new Login();
    LISTENERS.addAll(List.of(new Cart(), new Cart(), new Search()));
    REGISTRY.addAll(List.of(new long[2 << 20], new int[3 << 20]));
    PAIR.addAll(List.of(new short[1 << 20], new short[1 << 20]));
    URL[] classes = {CrowdedProgram.class.getProtectionDomain().getCodeSource().getLocation()};
    OTHERS.add(new URLClassLoader(classes, null).loadClass(Login.class.getName()));
    URLClassLoader closed = new URLClassLoader(classes, null);
    PLUGINS.add(closed.loadClass(Login.class.getName()));
    closed.close();
    OTHERS.add(ByteBuffer.allocateDirect(1 << 20));
    OTHERS.add(lastScreen);
    // Reading one of the JDK's resources maps its module image.
    Object.class.getResourceAsStream("Object.class").close();
  }

  private static void rest() {
    while (true) {
      LockSupport.park();
    }
  }

  static synchronized String dump() throws IOException {
    if (dump == null) {
      dump = SelfDumps.of(CrowdedProgram.class, "crowded.hprof");
    }
    return dump.toString();
  }
}
