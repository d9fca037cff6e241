import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.math.*;
import java.net.*;
import java.nio.*;
import java.nio.charset.*;
import java.nio.file.Paths;
import java.nio.file.attribute.FileTime;
import java.time.*;
import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.*;
import java.util.regex.Pattern;

/**
 * Dumps itself with values of the JDK, each beside what the JDK says of it. It is written for Java
 * 8. The JDK is asked about a twin of each value, since asking may fill a value's caches.
 */
public class Samples {
  static final List<Sample> ALL = new ArrayList<>();

  static class Sample {
    String family;
    Object it;
    String expected;

    /** How many of its family equal it, and how many are less. The last is -1 without an order. */
    int equal;

    int less;
  }

  static class Counter extends AtomicLong {
    final String value = "not the count";

    Counter(long count) {
      super(count);
    }
  }

  static class Refused extends IllegalStateException {
    final String detailMessage = "not the message";

    Refused(String message) {
      super(message);
    }
  }

  public static void main(String[] arguments) throws Exception {
    Map<String, List<Object>> twins = families();
    families().forEach((family, values) -> add(family, values, twins.get(family)));
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(arguments[0], true);
  }

  static void add(String family, List<Object> values, List<Object> twins) {
    for (int i = 0; i < values.size(); i++) {
      Object twin = twins.get(i);
      boolean isOrdered = !family.startsWith("unordered") && !family.startsWith("identical");
      Sample sample = new Sample();
      sample.family = family;
      sample.it = values.get(i);
      sample.expected = textOf(twin);
      for (Object other : twins) {
        boolean isEqual =
            other == twin || (isOrdered ? compare(other, twin) == 0 : other.equals(twin));
        sample.equal += isEqual ? 1 : 0;
        sample.less += isOrdered && compare(other, twin) < 0 ? 1 : 0;
      }
      sample.less = isOrdered ? sample.less : -1;
      ALL.add(sample);
    }
  }

  @SuppressWarnings("unchecked")
  static int compare(Object a, Object b) {
    if (a instanceof ZonedDateTime || a instanceof OffsetDateTime) {
      return Instant.from((java.time.temporal.Temporal) a)
          .compareTo(Instant.from((java.time.temporal.Temporal) b));
    }
    if (!(a instanceof Comparable)) {
      return Double.compare(((Number) a).doubleValue(), ((Number) b).doubleValue());
    }
    return ((Comparable<Object>) a).compareTo(b);
  }

  /** What toString gives, but for the types that HeapQL documents another text for. */
  static String textOf(Object value) {
    if (value instanceof java.sql.Date || value instanceof java.sql.Time) {
      return value.toString();
    } else if (value instanceof Date) {
      return ((Date) value).toInstant().toString();
    } else if (value instanceof Calendar) {
      return ((Calendar) value).toInstant().toString();
    } else if (value instanceof FileTime) {
      return ((FileTime) value).toInstant().toString();
    } else if (value instanceof TimeZone) {
      return ((TimeZone) value).getID();
    } else if (value instanceof Member) {
      String withoutThrows = value.toString().replaceFirst(" throws .*", "");
      return withoutThrows.substring(withoutThrows.lastIndexOf(' ') + 1);
    } else if (value instanceof InetSocketAddress && !value.toString().matches(".*[\\[<].*")) {
      // Java 14 added the brackets, and the word.
      InetSocketAddress socket = (InetSocketAddress) value;
      return socket.isUnresolved()
          ? value.toString().replace(":", "/<unresolved>:")
          : value.toString().replaceFirst("/(.*:.*):", "/[$1]:");
    }
    return value.toString();
  }

  @SuppressWarnings("deprecation")
  static Map<String, List<Object>> families() throws Exception {
    Map<String, List<Object>> all = new LinkedHashMap<>();
    Random random = new Random(1);
    List<Object> decimals = new ArrayList<>();
    for (String digits :
        ("0 0.00 -0.5 19.99 19.990 400 4E+2 400.01 1E-9 -9223372036854775808 9223372036854775808"
                + " 0.10000000000000000001 0.1 -123456789012345678901234567890.123 1E+999999999")
            .split(" ")) {
      decimals.add(new BigDecimal(digits));
    }
    List<Object> integers =
        new ArrayList<>(Arrays.asList(BigInteger.ZERO, BigInteger.ONE.negate()));
    List<Object> ids = new ArrayList<>(Arrays.asList(new UUID(1, -1), new UUID(1, -1)));
    List<Object> instants = new ArrayList<>(Arrays.asList(Instant.MIN, Instant.EPOCH, Instant.MAX));
    for (int i = 0; i < 20; i++) {
      BigInteger digits = new BigInteger(8 * i, random).subtract(new BigInteger(8 * i, random));
      integers.add(digits);
      decimals.add(new BigDecimal(digits, random.nextInt(30) - 5));
      ids.add(new UUID(random.nextLong(), random.nextLong()));
      instants.add(Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000)));
    }
    all.put("decimal", decimals);
    all.put("integer", integers);
    all.put("uuid", ids);
    all.put("instant", instants);

    LongAdder contended = new LongAdder();
    DoubleAdder halves = new DoubleAdder();
    java.util.stream.IntStream.range(0, 200_000)
        .parallel()
        .forEach(
            i -> {
              contended.increment();
              halves.add(0.5);
            });
    put(
        all,
        "atomic",
        new AtomicInteger(-3),
        new AtomicLong(1L << 40),
        new Counter(-3),
        contended,
        halves,
        new LongAdder(),
        new LongAccumulator(Math::max, 7),
        new DoubleAccumulator(Math::max, 2.5));

    LocalDateTime noon = LocalDateTime.of(2024, 1, 5, 12, 0);
    put(
        all,
        "date",
        LocalDate.of(2024, 1, 5),
        LocalDate.of(2024, 1, 5),
        LocalDate.of(2023, 12, 31),
        LocalDate.of(-44, 3, 15),
        LocalDate.MAX);
    put(all, "time", LocalTime.NOON, LocalTime.MAX, LocalTime.of(9, 5, 1, 20_000), LocalTime.MIN);
    put(all, "date and time", noon, noon.plusNanos(1), noon.minusHours(12), noon.plusDays(0));
    ZonedDateTime overlap = ZonedDateTime.parse("2024-10-27T01:30+01:00[Europe/Lisbon]");
    put(
        all,
        "zoned",
        noon.atZone(ZoneId.of("Asia/Tokyo")),
        noon.atZone(ZoneOffset.UTC),
        overlap,
        overlap.withLaterOffsetAtOverlap(),
        noon.atOffset(ZoneOffset.ofHours(9)));
    put(
        all,
        "offset time",
        OffsetTime.parse("10:00+01:00"),
        OffsetTime.parse("09:30Z"),
        OffsetTime.parse("09:00Z"),
        OffsetTime.parse("10:00+01:00"));
    put(
        all,
        "duration",
        Duration.ZERO,
        Duration.ofNanos(-1),
        Duration.ofSeconds(90),
        Duration.ofMillis(90_000),
        Duration.ofSeconds(Long.MAX_VALUE, 999_999_999));
    put(all, "year", Year.of(2024), Year.of(999), Year.of(2024));
    put(all, "month", YearMonth.of(2024, 10), YearMonth.of(2024, 2), YearMonth.of(2023, 12));
    put(all, "day of the year", MonthDay.of(12, 24), MonthDay.of(2, 29), MonthDay.of(2, 3));
    put(
        all,
        "file time",
        FileTime.fromMillis(1500),
        FileTime.from(2, TimeUnit.DAYS),
        FileTime.from(Instant.ofEpochMilli(1500)));

    Date changed = new Date(1_700_000_000_000L);
    changed.setMonth(5);
    put(all, "old date", new Date(0), new Date(-1), new Date(124, 0, 5, 10, 30), changed);
    put(
        all,
        "timestamp",
        java.sql.Timestamp.valueOf("2024-01-05 10:30:00.123456789"),
        new java.sql.Timestamp(-1),
        new java.sql.Timestamp(1500));
    put(all, "sql date", java.sql.Date.valueOf("2024-01-05"), java.sql.Date.valueOf("0001-01-01"));
    put(all, "sql time", java.sql.Time.valueOf("23:15:01"), java.sql.Time.valueOf("01:00:59"));
    Calendar set = new GregorianCalendar(TimeZone.getTimeZone("Europe/Berlin"));
    set.setTimeInMillis(1_700_000_000_000L);
    Calendar summer = (Calendar) set.clone();
    summer.set(Calendar.MONTH, Calendar.JULY);
    Calendar monday = (Calendar) set.clone();
    monday.set(Calendar.DAY_OF_WEEK, Calendar.MONDAY);
    Calendar midnight = (Calendar) set.clone();
    midnight.set(Calendar.HOUR_OF_DAY, 0);
    put(all, "calendar", set, summer, monday, midnight, new GregorianCalendar(2024, 0, 5, 22, 15));

    put(all, "file", new File("notes.txt"), new File("/tmp//a b"), new File("notes.txt"));
    put(all, "path", Paths.get("/var/log"), Paths.get("var"), Paths.get("/var", "log"));
    put(all, "charset", StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1);

    URI uri = URI.create("https://user@example.org:8080/a/../b?q=1#top");
    put(
        all,
        "unordered uri",
        uri,
        uri.normalize(),
        uri.resolve("c"),
        URI.create("mailto:a@b.org"),
        URI.create("file:///a/b").resolve("c"),
        URI.create(uri.toString()),
        URI.create("x/y"));
    // It stands alone, as the equals of a URL with a host would ask a name server.
    put(all, "identical url", uri.toURL());
    put(
        all,
        "unordered url",
        new URL("file:/a/b.jar"),
        new URL("file:///a/b.jar"),
        new URL("file:/a?b#c"));
    byte[] six = new byte[16];
    six[15] = 1;
    InetAddress named = InetAddress.getByAddress("db", new byte[] {10, 0, 0, (byte) 200});
    put(
        all,
        "unordered ip",
        named,
        InetAddress.getByAddress(named.getAddress()),
        InetAddress.getByAddress(six),
        Inet6Address.getByAddress("v6", six, 3));
    put(
        all,
        "unordered socket",
        new InetSocketAddress(named, 5432),
        new InetSocketAddress(named, 80),
        new InetSocketAddress(InetAddress.getByAddress(named.getAddress()), 80),
        new InetSocketAddress(InetAddress.getByAddress(six), 443),
        InetSocketAddress.createUnresolved("cache.internal", 6379));
    put(
        all,
        "unordered locale",
        Locale.ROOT,
        Locale.US,
        new Locale("en", "US"),
        Locale.GERMAN,
        new Locale("", "CH"),
        new Locale("no", "", "NY"),
        Locale.forLanguageTag("zh-Hant-TW"),
        Locale.forLanguageTag("th-TH-u-nu-thai"),
        Locale.forLanguageTag("sr-Latn"));
    put(all, "unordered currency", Currency.getInstance("EUR"), Currency.getInstance("JPY"));
    put(
        all,
        "unordered zone",
        ZoneId.of("Asia/Tokyo"),
        ZoneId.of("Asia/Tokyo"),
        ZoneOffset.UTC,
        ZoneOffset.ofHours(-5));
    put(
        all,
        "unordered time zone",
        TimeZone.getTimeZone("Asia/Tokyo"),
        TimeZone.getTimeZone("UTC"));
    put(
        all,
        "unordered period",
        Period.of(1, 2, 3),
        Period.ofMonths(12),
        Period.ofYears(1),
        Period.ofYears(1));
    put(
        all,
        "unordered optional",
        Optional.of("a"),
        Optional.of(new String("a")),
        Optional.empty(),
        Optional.of(new BigDecimal("1.50")),
        OptionalInt.of(3),
        OptionalLong.of(4),
        OptionalDouble.of(2.5));
    put(
        all,
        "unordered member",
        String.class.getMethod("indexOf", String.class, int.class),
        String.class.getMethod("indexOf", String.class, int.class),
        String.class.getMethod("trim"),
        String.class.getConstructor(byte[].class, String.class),
        Sample.class.getDeclaredField("it"));
    put(
        all,
        "identical other",
        Pattern.compile("a+\\d"),
        new AtomicBoolean(true),
        new AtomicReference<>(new AtomicReference<>("held")),
        new AtomicReference<>(),
        new Refused("no stock"),
        new OutOfMemoryError(),
        new OutOfMemoryError(),
        new StackTraceElement("a.B", "run", "B.java", 7),
        ByteBuffer.allocate(8).putInt(1),
        ByteBuffer.allocateDirect(5),
        IntBuffer.allocate(2),
        CharBuffer.wrap("hello".toCharArray(), 1, 3));
    return all;
  }

  static void put(Map<String, List<Object>> all, String family, Object... values) {
    all.put(family, Arrays.asList(values));
  }
}
