package dev.heapql.model.application;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.work.RuleResources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a class's name tells, by the lists in {@code known-code.txt}, which explains each. */
public final class KnownCode {
  private static final String FILE = "known-code.txt";
  private static final Map<String, List<String>> SECTIONS = read();
  private static final Packages PLATFORM = new Packages(section("platform"));
  private static final Packages JDK =
      new Packages(List.of("java", "javax", "jdk", "sun", "com.sun"));
  private static final Packages LIBRARIES = new Packages(section("libraries"));
  private static final Packages LAUNCHERS = new Packages(section("launchers"));
  private static final Packages UMBRELLAS = new Packages(section("umbrellas"));
  private static final List<String> RELOCATED = section("relocated");
  private static final Set<String> HUBS = Set.copyOf(section("hubs"));
  private static final List<String> PROXIES = section("proxies");

  private KnownCode() {}

  /** Whether it is part of the JDK or of Android. */
  public static boolean isPlatform(String className) {
    return PLATFORM.cover(className);
  }

  /** Whether it is part of the JDK's own packages, which Android has too. */
  public static boolean isJdk(String className) {
    return JDK.cover(className);
  }

  /** Whether it is part of a listed library, or of the platform. */
  public static boolean isLibrary(String className) {
    return libraryOf(className) != null;
  }

  /** Whether a framework generated it, to stand in for its superclass or an interface. */
  public static boolean isProxy(String className) {
    return PROXIES.stream().anyMatch(className::contains);
  }

  /** Whether much of a program is reached through an instance of it, so that none holds that. */
  public static boolean isHub(HeapClass type) {
    for (HeapClass at = type; at != null; at = at.superclass()) {
      if (HUBS.contains(at.name())) {
        return true;
      }
    }
    return false;
  }

  /** The listed package of the library, or of the platform, that a class belongs to. */
  static @Nullable String libraryOf(String className) {
    String library = LIBRARIES.nearestTo(className);
    return library != null ? library : PLATFORM.nearestTo(className);
  }

  static boolean isLauncher(String className) {
    return LAUNCHERS.cover(className) || isPlatform(className);
  }

  /** Whether it is a library's class that a build has moved below another package. */
  static boolean isRelocated(String className) {
    return RELOCATED.stream().anyMatch(className::contains);
  }

  /** The package that all code by a class's authors is below, such as {@code com.acme}. */
  public static String domainOf(String className) {
    String packageName = Packages.of(className);
    String umbrella = UMBRELLAS.nearestTo(packageName);
    int end = packageName.indexOf('.', umbrella == null ? 0 : umbrella.length() + 1);
    return end < 0 ? packageName : packageName.substring(0, end);
  }

  /** The package of a class's library, if that is listed, or else its {@link #domainOf domain}. */
  public static String projectOf(String className) {
    String library = libraryOf(className);
    return library != null ? library : domainOf(className);
  }

  private static List<String> section(String name) {
    return requireNonNull(SECTIONS.get(name), name);
  }

  private static Map<String, List<String>> read() {
    Map<String, List<String>> sections = new HashMap<>();
    List<String> words = new ArrayList<>();
    Pattern space = Pattern.compile(" +");
    for (String line : RuleResources.read(FILE).lines().toList()) {
      if (line.startsWith("[")) {
        words = new ArrayList<>();
        sections.put(line.substring(1, line.indexOf(']')), words);
      } else if (!line.isBlank() && !line.startsWith("#")) {
        space.splitAsStream(line).forEach(words::add);
      }
    }
    return sections;
  }
}
