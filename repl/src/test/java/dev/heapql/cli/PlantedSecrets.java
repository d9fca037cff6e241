package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** A program with a secret in each kind of place, which dumps itself, garbage included. */
final class PlantedSecrets {
  /** Every secret text starts with this. */
  static final String PREFIX = "zq7planted-";

  /** The name of a thread that serves a request, as far as it is harmless. */
  static final String THREAD = "mail-worker-7";

  static final List<String> TEXTS =
      Stream.of(
              "string",
              "wide",
              "chars",
              "bytes",
              "builder",
              "buffer",
              "nio",
              "niochars",
              "key",
              "static",
              "literal",
              "thread",
              "url",
              "property",
              "local",
              "error",
              "copy",
              "garbage")
          .map(place -> PREFIX + place)
          .toList();

  static final List<Long> LONGS =
      List.of(
          7_311_402_958_816_001L,
          7_311_402_958_816_002L,
          7_311_402_958_816_003L,
          7_311_402_958_816_004L,
          7_311_402_958_816_005L,
          7_311_402_958_816_006L,
          7_311_402_958_816_007L,
          7_311_402_958_816_008L,
          7_311_402_958_816_009L);

  static final List<Integer> INTS =
      List.of(1_593_572_861, 1_593_572_863, 1_593_572_865, 1_593_572_867, 1_593_572_869);

  static final List<Double> DOUBLES = List.of(48_213.730_519, 48_213.730_521);

  /** All the planted values, as text. */
  static final List<String> SECRETS =
      Stream.of(TEXTS, LONGS, INTS, DOUBLES).flatMap(List::stream).map(String::valueOf).toList();

  private static final Map<Object, Object> ACCOUNTS = new HashMap<>();
  private static final ThreadLocal<Object> CURRENT = new ThreadLocal<>();
  private static String dump;

  static String staticText;
  static long staticLong;
  static int staticInt;

  enum Tier {
    GOLD
  }

  /** It retains enough to be a suspect, and so is in any report. */
  static final class Account {
    final Tier tier = Tier.GOLD;
    final String string = secret("string");
    final String wide = secret("wide") + "\u20ac";
    final String literal = "zq7planted-literal";
    final char[] chars = secret("chars").toCharArray();
    final byte[] bytes = secret("bytes").getBytes(US_ASCII);
    final StringBuilder builder = new StringBuilder(secret("builder"));
    final CharSequence buffer = newStringBuffer(secret("buffer"));
    final ByteBuffer nio = ByteBuffer.wrap(secret("nio").getBytes(US_ASCII));
    final CharBuffer nioChars = CharBuffer.wrap(secret("niochars").toCharArray());
    final Exception error = new IllegalStateException(secret("error"));
    final long card = LONGS.get(0);
    final Long boxedLong = LONGS.get(1);
    final long[] longs = {LONGS.get(2)};
    final AtomicLong atomicLong = new AtomicLong(LONGS.get(3));
    final BigDecimal decimal = BigDecimal.valueOf(LONGS.get(4));
    final Date date = dateOf(LONGS.get(5));
    final int pin = INTS.get(0);
    final Integer boxedInt = INTS.get(1);
    final int[] ints = {INTS.get(2)};
    final AtomicInteger atomicInt = new AtomicInteger(INTS.get(3));
    final double balance = DOUBLES.get(0);
    final Double boxedDouble = DOUBLES.get(1);
    final Object payload = new long[1 << 19];
  }

  private PlantedSecrets() {}

  public static void main(String[] arguments) throws IOException {
    System.setProperty("db.password", secret("property"));
    staticText = secret("static");
    staticLong = LONGS.get(6);
    staticInt = INTS.get(4);
    // As keys, they have their hash codes cached, in the String and in the map's node.
    ACCOUNTS.put(secret("key"), new Account());
    ACCOUNTS.put(LONGS.get(7), new TreeMap<>(Map.of(LONGS.get(7), secret("key"))));
    ACCOUNTS.put("copies", Stream.generate(() -> secret("copy").repeat(20)).limit(2000).toList());
    CURRENT.set(secret("local"));
    SelfDumps.holdInThread(THREAD + " " + secret("thread") + "@example.com", Account::new);
    SelfDumps.holdInThread("GET /reset?token=" + secret("url"), Account::new);
    HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    new ArrayList<Object>(List.of(secret("garbage"), new long[] {LONGS.get(8)})).clear();
    vm.dumpHeap(arguments[0], /* live= */ false);
  }

  /** The program's dump, which all tests share. */
  static synchronized String dump() throws IOException {
    if (dump == null) {
      dump = SelfDumps.of(PlantedSecrets.class, "planted.hprof").toString();
    }
    return dump;
  }

  private static String secret(String place) {
    return PREFIX + place;
  }

  @SuppressWarnings("JdkObsolete") // Programs still have them.
  private static CharSequence newStringBuffer(String text) {
    return new StringBuffer(text);
  }

  @SuppressWarnings("JavaUtilDate") // Programs still have them.
  private static Date dateOf(long millis) {
    return new Date(millis);
  }
}
