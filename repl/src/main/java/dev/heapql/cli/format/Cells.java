package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Units;
import java.util.AbstractList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Turns values into text. */
public final class Cells {
  /** A query whose columns tell whether a dump {@linkplain #hasNativeBytes has native bytes}. */
  public static final String NATIVE_PROBE = "dominator_tree() limit 0";

  private Cells() {}

  /** The values of a row, as a view. */
  public static List<@Nullable Object> of(Row row) {
    int size = row.columns().size();
    return new AbstractList<@Nullable Object>() {
      @Override
      public @Nullable Object get(int column) {
        return row.get(column);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  /**
   * The row's own object, or else the last one in its cells, such as a field's value. Text and
   * numbers do not count, so that a look at {@code #3.name} leaves the numbers as they were.
   */
  public static @Nullable HeapObject objectOf(Row row) {
    if (row.columns().size() > 1 && row.object().isPresent()) {
      return row.object().get();
    }
    for (int i = row.columns().size() - 1; i >= 0; i--) {
      if (row.get(i) instanceof HeapPath path) {
        return path.target();
      } else if (row.get(i) instanceof HeapObject object
          && (object.value() == null || object.isClass())) {
        return object;
      }
    }
    return null;
  }

  public static boolean hasNativeBytes(List<Column> columns) {
    return columns.stream().anyMatch(column -> column.name().equals("retained_native"));
  }

  /** Whether rows with these columns hold a path. */
  public static boolean hasPath(List<Column> columns) {
    return columns.stream().anyMatch(column -> column.type() == Column.Type.PATH);
  }

  /** The value for a program to read: whole, exact, and not yet escaped. */
  public static String exact(@Nullable Object value, Column.Type type) {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof Long number) {
      return type == Column.Type.ADDRESS ? Units.address(number) : number.toString();
    } else if (value instanceof Double number) {
      return Units.decimal(number);
    } else if (value instanceof HeapPath path) {
      return oneLine(path);
    } else if (value instanceof List<?> list) {
      StringJoiner elements = new StringJoiner(", ", "[", "]");
      list.forEach(element -> elements.add(exact(element, Column.Type.ANY)));
      return elements.toString();
    }
    return String.valueOf(value);
  }

  /** Writes what {@link #exact} gives for a whole number, without making a String. */
  static void writeExact(long number, Column.Type type, TextOutput out) {
    if (type == Column.Type.ADDRESS) {
      out.print("0x").printHex(number);
    } else {
      out.print(number);
    }
  }

  /** The value for a person to read, with units, and safe to print. It may have several lines. */
  public static String readable(@Nullable Object value, Column column) {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return switch (column.type()) {
        case BYTES -> NumberFormats.bytes(number.doubleValue());
        case MILLISECONDS -> NumberFormats.milliseconds(number.doubleValue());
        case PERCENT -> NumberFormats.percent(number.doubleValue());
        default -> exact(value, column.type());
      };
    }
    if (value == null) {
      // A field that holds null is worth saying. A property that does not apply is not.
      return column.type() == Column.Type.ANY || column.type() == Column.Type.OBJECT ? "null" : "";
    }
    String text = exact(value, column.type());
    return value instanceof String && isProse(column) ? Safe.lines(text) : Safe.line(text);
  }

  /** Whether a column may hold sentences or stack traces, rather than the contents of objects. */
  static boolean isProse(Column column) {
    return column.type() == Column.Type.TEXT && !column.name().equals("text");
  }

  /** Whether a column holds amounts, which line up on the right. */
  public static boolean isQuantity(Column column) {
    return switch (column.type()) {
      case NUMBER, BYTES, MILLISECONDS, PERCENT -> true;
      default -> false;
    };
  }

  private static String oneLine(HeapPath path) {
    StringJoiner line = new StringJoiner(" → ").add(path.origin());
    for (HeapPath.Step step : path.steps()) {
      if (!step.reference().isEmpty()) {
        line.add(step.foldedReference());
      }
    }
    return line.add(path.target().identity()).toString();
  }
}
