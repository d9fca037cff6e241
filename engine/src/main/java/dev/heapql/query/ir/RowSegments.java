package dev.heapql.query.ir;

/** A division of sorted rows into runs of consecutive ones, which are numbered from 0. */
public interface RowSegments {
  int count();

  /** The number of the segment that has the row at a position. */
  int numberAt(int position);

  /** The position of a segment's first row. For {@link #count}, it is the number of rows. */
  int start(int segment);

  /** The position of the first row in the same segment as this one. */
  default int startAround(int position) {
    return start(numberAt(position));
  }

  /** The position after the last row in the same segment as this one. */
  default int endAround(int position) {
    return start(numberAt(position) + 1);
  }

  /** Each row in a segment of its own. */
  record SingleRows(int count) implements RowSegments {
    @Override
    public int numberAt(int position) {
      return position;
    }

    @Override
    public int start(int segment) {
      return segment;
    }
  }
}
