package dev.heapql.query.types;

import dev.heapql.model.values.Composite;
import dev.heapql.model.values.NetworkAddress;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Reduces the many Java types that values are read as to the few that a query computes with. */
public final class PlainValues {
  private PlainValues() {}

  /** The {@linkplain Values#plain plain} form of what {@link ValueTypes#contentOf} gives. */
  public static Object of(Object content) {
    if (content instanceof BigInteger whole) {
      return new BigDecimal(whole);
    }
    if (content instanceof Duration duration) {
      return Times.millisOf(duration);
    }
    if (content instanceof ZonedDateTime time) {
      return time.toInstant();
    }
    if (content instanceof OffsetDateTime time) {
      return time.toInstant();
    }
    if (content instanceof Year year) {
      return (long) year.getValue();
    }
    if (content instanceof YearMonth month) {
      return month.atDay(1);
    }
    if (content instanceof MonthDay) {
      // As --12-24, it sorts as it should.
      return content.toString();
    }
    if (content instanceof OffsetTime time) {
      return ofOffsetTime(time);
    }
    if (content instanceof Period period) {
      return ofPeriod(period);
    }
    return content instanceof NetworkAddress address ? address.key() : content;
  }

  private static Composite ofOffsetTime(OffsetTime time) {
    long local = time.toLocalTime().toNanoOfDay();
    long utc = local - TimeUnit.SECONDS.toNanos(time.getOffset().getTotalSeconds());
    return new Composite(Composite.Kind.OFFSET_TIME, List.of(utc, local), time.toString());
  }

  private static Composite ofPeriod(Period period) {
    return new Composite(
        Composite.Kind.PERIOD,
        List.of((long) period.getYears(), (long) period.getMonths(), (long) period.getDays()),
        period.toString());
  }
}
