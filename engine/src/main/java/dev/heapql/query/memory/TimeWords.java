package dev.heapql.query.memory;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.function.LongSupplier;

/** The times of a {@link WordCodec}. */
final class TimeWords {
  private static final int INSTANT = 0;
  private static final int DATE = 1;
  private static final int DATE_AND_TIME = 2;
  private static final int TIME_OF_DAY = 3;

  private TimeWords() {}

  static void write(Temporal time, LongArrayList words) {
    if (time instanceof Instant instant) {
      write(INSTANT, instant.getEpochSecond(), instant.getNano(), words);
    } else if (time instanceof LocalDate date) {
      write(DATE, date.toEpochDay(), 0, words);
    } else if (time instanceof LocalDateTime both) {
      write(
          DATE_AND_TIME, both.toLocalDate().toEpochDay(), both.toLocalTime().toNanoOfDay(), words);
    } else {
      write(TIME_OF_DAY, 0, ((LocalTime) time).toNanoOfDay(), words);
    }
  }

  static Temporal read(long form, LongSupplier rest) {
    long whole = rest.getAsLong();
    long nanos = rest.getAsLong();
    return switch ((int) form) {
      case INSTANT -> Instant.ofEpochSecond(whole, nanos);
      case DATE -> LocalDate.ofEpochDay(whole);
      case DATE_AND_TIME -> LocalDate.ofEpochDay(whole).atTime(LocalTime.ofNanoOfDay(nanos));
      default -> LocalTime.ofNanoOfDay(nanos);
    };
  }

  private static void write(int form, long whole, long nanos, LongArrayList words) {
    words.add(WordCodec.word(WordCodec.TIME, form));
    words.add(whole);
    words.add(nanos);
  }
}
