package dev.heapql.cli.format;

import dev.heapql.HeapObject;
import dev.heapql.NumberFormats;
import dev.heapql.cli.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the leaks that follow one with the same cause, so that its trace is shown once. */
final class SameCause {
  private static final List<String> CAUSE = List.of("pattern", "suspect", "known_leak");
  private static final int MOST_NAMED = 3;

  private final List<String> columns;
  private final List<String> named = new ArrayList<>();
  private List<@Nullable Object> cause = List.of();
  private long count;
  private long retained;
  private long retainedNative;

  SameCause(List<String> columns) {
    this.columns = columns;
  }

  boolean rowsAreLeaks() {
    return columns.containsAll(CAUSE);
  }

  /** Whether a row only repeats the cause of the one before, in the same dump. */
  boolean absorbs(List<@Nullable Object> row) {
    if (!rowsAreLeaks() || !(cell(row, "target") instanceof HeapObject target)) {
      return false;
    }
    List<@Nullable Object> previous = cause;
    cause = new ArrayList<>();
    Stream.concat(CAUSE.stream(), Stream.of("dump", "signature"))
        .forEach(column -> cause.add(cell(row, column)));
    if (!cause.equals(previous)) {
      return false;
    }
    retained += bytes(row, "retained");
    retainedNative += bytes(row, "retained_native");
    if (++count <= MOST_NAMED) {
      named.add(target.identity());
    }
    return true;
  }

  /** Describes the rows that were absorbed since the last call, if there are any. */
  Optional<String> takeSummary() {
    if (count == 0) {
      return Optional.empty();
    }
    String summary =
        NumberFormats.count(count)
            + " more with this cause, retaining "
            + Units.bytes(retained, retainedNative)
            + ": "
            + String.join(", ", named)
            + (count > MOST_NAMED ? ", …" : "");
    named.clear();
    count = 0;
    retained = 0;
    retainedNative = 0;
    return Optional.of(summary);
  }

  long bytes(List<@Nullable Object> row, String column) {
    return cell(row, column) instanceof Long bytes ? bytes : 0;
  }

  @Nullable Object cell(List<@Nullable Object> row, String column) {
    return columns.contains(column) ? row.get(columns.indexOf(column)) : null;
  }
}
