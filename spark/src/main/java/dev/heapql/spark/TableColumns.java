package dev.heapql.spark;

import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import java.io.Serializable;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The query's columns, and those that the table adds around them. */
record TableColumns(StructType ofQuery) implements Serializable {
  static final String DUMP = "dump";
  static final String TAKEN = "taken";
  static final String DOUBT_CODE = "doubt_code";
  static final String DOUBT = "doubt";

  private static final Set<String> ADDED = Set.of(DUMP, TAKEN, DOUBT_CODE, DOUBT);

  TableColumns {
    for (String name : ofQuery.fieldNames()) {
      if (isAdded(name)) {
        throw new IllegalArgumentException(
            "the column '" + name + "' is added to every row; give the query's own another name");
      }
    }
  }

  /** A user's schema may list the added columns or not. All are nullable, for the doubts' rows. */
  static StructType withoutAdded(StructType given) {
    StructType rest = new StructType();
    for (StructField field : given.fields()) {
      if (!isAdded(field.name())) {
        rest = rest.add(field.name(), field.dataType().asNullable());
      }
    }
    return rest;
  }

  StructType all() {
    StructType all = new StructType().add(DUMP, StringType, false).add(TAKEN, TimestampType);
    for (StructField field : ofQuery.fields()) {
      all = all.add(field);
    }
    return all.add(DOUBT_CODE, StringType).add(DOUBT, StringType);
  }

  /** Spark resolves names whatever their case. */
  private static boolean isAdded(String name) {
    return ADDED.contains(name.toLowerCase(Locale.ROOT));
  }
}
