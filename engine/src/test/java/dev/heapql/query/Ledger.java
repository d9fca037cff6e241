package dev.heapql.query;

import dev.heapql.testing.LiveDump;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** A program whose objects hold money, times and other values, for the golden files. */
public final class Ledger {
  static final Map<Long, Payment> PAYMENTS = new TreeMap<>();
  static final Map<LocalDate, BigDecimal> REVENUE = new TreeMap<>();
  static final Map<String, Object> ODD = new LinkedHashMap<>();
  static final AtomicLong REQUESTS = new AtomicLong(1234);
  static final AtomicReference<Object> LOOP = new AtomicReference<>();
  static final List<LocalDate> DAYS = new ArrayList<>();
  static final List<Link> CHAINS = new ArrayList<>();
  static final WeakReference<Object> WEAK = new WeakReference<>(DAYS);
  static final byte[] LOGO = {(byte) 0x89, 'P', 0, 27};

  private Ledger() {}

  record Money(BigDecimal amount, Currency currency) {}

  record Route(String from, List<String> stops, Map<String, Integer> fares) {}

  record Link(Link left, Link right) {}

  static final class Release {
    final int major;
    final int minor;

    Release(int major, int minor) {
      this.major = major;
      this.minor = minor;
    }
  }

  static final class Payment {
    long id;
    UUID payer;
    BigDecimal price;
    LocalDate day;
    Instant created;
    LocalDateTime booked;
    ZonedDateTime due;
    Duration timeout;
    Optional<BigDecimal> tip;
    Money fee;
    Route route;
    Release client;
    AtomicReference<Release> upgrade;
    Exception failure;
    boolean settled;
  }

  /** Dumps the program, whose clock is that of Tokyo. */
  public static Path dump() {
    return LiveDump.of(Ledger.class).withOptions("-Duser.timezone=Asia/Tokyo").file();
  }

  public static void main(String[] arguments) {
    TimeZone unused = TimeZone.getDefault();
    List<String> prices = List.of("19.99", "400.00", "400", "0.10", "1250.5");
    for (int i = 0; i < prices.size(); i++) {
      Payment payment = payment(i, new BigDecimal(prices.get(i)));
      PAYMENTS.put(payment.id, payment);
      REVENUE.merge(payment.day, payment.price, BigDecimal::add);
      DAYS.add(payment.day);
    }
    LOOP.set(LOOP);
    ODD.put("text", "a\"b\u001b\ud800");
    ODD.put("nan", Double.NaN);
    ODD.put("large", Long.MAX_VALUE);
    ODD.put("chars", "pin".toCharArray());
    ODD.put("none", null);
    Link shared = null;
    for (int i = 0; i < 100; i++) {
      shared = new Link(shared, shared);
    }
    CHAINS.add(shared);
  }

  private static Payment payment(int i, BigDecimal price) {
    Payment payment = new Payment();
    payment.id = i + 1L;
    payment.payer = new UUID(0xABC, i % 2);
    payment.price = price;
    payment.day = LocalDate.of(2024, 1, 5 + i / 2);
    payment.created = Instant.parse("2024-01-05T10:30:00Z").plus(Duration.ofHours(10L * i));
    payment.booked = LocalDateTime.of(2024, 1, 5, 19, 30);
    payment.due = payment.created.atZone(ZoneId.of("America/New_York"));
    payment.timeout = Duration.ofSeconds(30L * i);
    payment.tip = i % 2 == 0 ? Optional.empty() : Optional.of(BigDecimal.valueOf(i));
    payment.fee = new Money(BigDecimal.valueOf(i / 3), Currency.getInstance("EUR"));
    payment.route = new Route("A", new ArrayList<>(List.of("B", "C")), Map.of("B", i / 4));
    payment.client = new Release(1, 8 + i % 3);
    payment.upgrade = new AtomicReference<>(i < 2 ? payment.client : null);
    payment.failure = i == 0 ? new IllegalStateException("no funds") : null;
    payment.settled = i > 0;
    return payment;
  }
}
