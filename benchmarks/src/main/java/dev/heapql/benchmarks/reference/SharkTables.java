package dev.heapql.benchmarks.reference;

import dev.heapql.benchmarks.shark.SharkOpen;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import kotlin.sequences.Sequence;
import org.duckdb.DuckDBAppender;
import shark.CloseableHeapGraph;
import shark.HeapField;
import shark.HeapObject;
import shark.HeapObject.HeapInstance;
import shark.HeapObject.HeapObjectArray;
import shark.HeapObject.HeapPrimitiveArray;

/** A dump as Shark reads it. Unlike HeapQL's sources, these include unreachable objects. */
public final class SharkTables {
  private static final String STRING = "java.lang.String";

  private SharkTables() {}

  /** Appends the rows that one object gives. */
  private interface ObjectReader {
    void read(HeapObject object, DuckDBAppender table) throws SQLException;
  }

  public static List<ReferenceTable> of(Path dump) {
    return List.of(
        table(dump, "shark_objects", "address bigint, class varchar", SharkTables::readClass),
        table(dump, "shark_strings", "address bigint, text varchar", SharkTables::readString),
        table(
            dump,
            "shark_fields",
            "source bigint, field varchar, target bigint",
            SharkTables::readFields));
  }

  private static ReferenceTable table(Path dump, String name, String columns, ObjectReader reader) {
    return new ReferenceTable(name, columns, table -> readAll(dump, reader, table));
  }

  private static void readAll(Path dump, ObjectReader reader, DuckDBAppender table)
      throws IOException, SQLException {
    try (CloseableHeapGraph graph = SharkOpen.open(dump.toFile())) {
      for (HeapObject object : iterable(graph.getObjects())) {
        reader.read(object, table);
      }
    }
  }

  private static void readClass(HeapObject object, DuckDBAppender table) throws SQLException {
    table.beginRow().append(object.getObjectId()).append(className(object)).endRow();
  }

  private static void readString(HeapObject object, DuckDBAppender table) throws SQLException {
    if (object instanceof HeapInstance string && className(string).equals(STRING)) {
      String text = string.readAsJavaString();
      if (text != null && isAscii(string, text)) {
        table.beginRow().append(string.getObjectId()).append(text).endRow();
      }
    }
  }

  /** Shark takes the bytes of every compact String for UTF-8, which is right only for these. */
  private static boolean isAscii(HeapInstance string, String text) {
    HeapField coder = string.get(STRING, "coder");
    boolean utf16 = coder != null && Objects.equals(coder.getValue().getAsByte(), (byte) 1);
    return !utf16 && text.chars().allMatch(c -> c < 0x80);
  }

  /** The fields of an instance that refer to an object. */
  private static void readFields(HeapObject object, DuckDBAppender table) throws SQLException {
    if (object instanceof HeapInstance instance) {
      for (HeapField field : iterable(instance.readFields())) {
        Long target = field.getValue().getAsNonNullObjectId();
        if (target != null) {
          table.beginRow().append(object.getObjectId()).append(field.getName());
          table.append(target.longValue()).endRow();
        }
      }
    }
  }

  private static String className(HeapObject object) {
    if (object instanceof HeapInstance instance) {
      return instance.getInstanceClassName();
    } else if (object instanceof HeapObjectArray array) {
      return array.getArrayClassName();
    } else if (object instanceof HeapPrimitiveArray array) {
      return array.getArrayClassName();
    }
    return "java.lang.Class";
  }

  private static <T> Iterable<T> iterable(Sequence<T> sequence) {
    return sequence::iterator;
  }
}
