package dev.heapql.cli;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/** A program with money, dates, maps and bytes, which dumps itself. */
public final class ValuesProgram {
  static final String BANNER = "héllo \u001b[2J\n€";
  static final byte[] NOISE = new byte[200_000];
  static final Map<Object, Object> REVENUE = new TreeMap<>();
  static final List<Object> MIXED = new ArrayList<>();
  static final Sale SALE = new Sale();

  private static Path dump;

  record Money(BigDecimal amount, String currency) {}

  static final class Sale {
    final long id = Long.MAX_VALUE;
    final BigDecimal price = new BigDecimal("-19.90");
    final LocalDate day = LocalDate.of(2024, 1, 5);
    final Instant created = Instant.parse("2024-01-05T10:30:00Z");
    final AtomicLong hits = new AtomicLong(7);
    final Money fee = new Money(BigDecimal.ONE, "EUR");
    final Map<Object, Object> tags = new LinkedHashMap<>();
  }

  static {
    new Random(1).nextBytes(NOISE);
  }

  private ValuesProgram() {}

  public static void main(String[] arguments) throws IOException {
    REVENUE.put(LocalDate.of(2024, 1, 5), new BigDecimal("1.50"));
    SALE.tags.put("channel", "web");
    SALE.tags.put(3L, null);
    for (int i = 0; i < 3000; i++) {
      MIXED.add(i % 3 == 0 ? new long[1000] : new Money(new BigDecimal(i + 100), "EUR"));
    }
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(arguments[0], true);
  }

  /** The program's dump, which all tests share. */
  static synchronized String dump() throws IOException {
    if (dump == null) {
      dump = SelfDumps.of(ValuesProgram.class, "values.hprof");
    }
    return dump.toString();
  }
}
