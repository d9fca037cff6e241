package dev.heapql.query.types;

import dev.heapql.query.context.Context;

/**
 * The values that a column turns out to have. Where a {@link Vocabulary} is known when a query is
 * bound, these are known only once the rows have been read, so a value that is sought and absent is
 * a doubt and no error.
 */
public interface Domain {
  /** For a column in which the absence of a value is an answer. */
  Domain OPEN = (constant, context) -> {};

  /** Says that a statement selects the rows in which the column equals this constant. */
  void seek(Object constant, Context context);
}
