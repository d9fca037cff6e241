package dev.heapql.spark;

import dev.heapql.Column;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Spark's types for a query's columns. They never depend on the rows of some dump, so that today's
 * output has the schema of yesterday's.
 */
final class SparkTypes {
  private static final Set<DataType> SIMPLE =
      Set.of(
          DataTypes.StringType,
          DataTypes.BooleanType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.DoubleType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType,
          DataTypes.DateType);

  private SparkTypes() {}

  static StructType of(List<Column> columns) {
    StructType schema = new StructType();
    for (Column column : columns) {
      schema = schema.add(column.name(), of(column.type()));
    }
    return schema;
  }

  static void requireSupported(StructField field) {
    if (!isSupported(field.dataType())) {
      throw new IllegalArgumentException(
          "the column '"
              + field.name()
              + "' cannot be "
              + field.dataType().simpleString()
              + "; use string, boolean, int, bigint, double, decimal, timestamp, timestamp_ntz,"
              + " date, or an array of one");
    }
  }

  private static DataType of(Column.Type type) {
    return switch (type) {
      case BOOLEAN -> DataTypes.BooleanType;
      case BYTES, ADDRESS -> DataTypes.LongType;
      // Only each row tells whether such a number is whole.
      case NUMBER, MILLISECONDS, PERCENT -> DataTypes.DoubleType;
      case LIST -> DataTypes.createArrayType(DataTypes.StringType);
      case TEXT, OBJECT, PATH, ANY -> DataTypes.StringType;
    };
  }

  private static boolean isSupported(DataType type) {
    return type instanceof ArrayType array
        ? isSupported(array.elementType())
        : type instanceof DecimalType || SIMPLE.contains(type);
  }
}
