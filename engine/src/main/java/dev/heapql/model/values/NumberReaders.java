package dev.heapql.model.values;

import dev.heapql.hprof.BasicType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Reads big numbers and adders. Older Androids have Apache Harmony's layouts. */
final class NumberReaders {
  /** In {@code BigDecimal.intCompact}: the digits are in {@code intVal}. */
  private static final long INFLATED = Long.MIN_VALUE;

  private NumberReaders() {}

  static BigDecimal bigDecimal(Instance number) {
    boolean isHarmony = number.has("smallValue");
    long compact = number.number(isHarmony ? "smallValue" : "intCompact");
    boolean isCompact = isHarmony ? number.number("bitLength") < Long.SIZE : compact != INFLATED;
    int scale = number.integer("scale");
    return isCompact
        ? BigDecimal.valueOf(compact, scale)
        : new BigDecimal(bigInteger(number.object("intVal")), scale);
  }

  static BigInteger bigInteger(Instance number) {
    if (number.has("mag")) {
      return new BigInteger(number.integer("signum"), number.array("mag", BasicType.INT).array());
    }
    if (number.has("javaIsValid") && !number.isTrue("javaIsValid")) {
      // Only OpenSSL has the digits, outside the heap.
      throw UnreadableValue.misfit();
    }
    ByteBuffer leastFirst = number.array("digits", BasicType.INT);
    int length = number.integer("numberLength");
    if (length < 0 || length > leastFirst.capacity() / Integer.BYTES) {
      throw UnreadableValue.misfit();
    }
    ByteBuffer magnitude = ByteBuffer.allocate(length * Integer.BYTES);
    for (int digit = length - 1; digit >= 0; digit--) {
      magnitude.putInt(leastFirst.getInt(digit * Integer.BYTES));
    }
    return new BigInteger(number.integer("sign"), magnitude.array());
  }

  static long longAdder(Instance adder) {
    return adder.number("base")
        + adder.objectsIn("cells").stream().mapToLong(cell -> cell.number("value")).sum();
  }

  static double doubleAdder(Instance adder) {
    double sum = Double.longBitsToDouble(adder.number("base"));
    for (Instance cell : adder.objectsIn("cells")) {
      sum += Double.longBitsToDouble(cell.number("value"));
    }
    return sum;
  }

  /** Once threads have contended, only the accumulator's function could combine its cells. */
  static long accumulatorBits(Instance accumulator) {
    if (!accumulator.objectsIn("cells").isEmpty()) {
      throw UnreadableValue.misfit();
    }
    return accumulator.number("base");
  }
}
