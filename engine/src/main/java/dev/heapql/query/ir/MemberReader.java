package dev.heapql.query.ir;

import dev.heapql.query.vector.Vector;
import org.jspecify.annotations.Nullable;

/** What a {@link Term.Member} reads: a field, a defined property or a built-in one, by class. */
public interface MemberReader {
  /** The member of one owner. The caller is the defined property that is asking, if any. */
  @Nullable Object read(@Nullable Object owner, @Nullable PropertyCall caller);

  Vector read(Vector owners, @Nullable PropertyCall caller);

  /** Whether the name may mean a defined property, and so run any query. */
  boolean mayBeDefined();

  /** The built-in property that the name means for every owner. Empty if it may mean more. */
  String builtIn();

  /** Whether reading it can raise neither a doubt nor an error. */
  boolean isTotal();

  /** Whether it is a field, and neither a built-in nor a defined property, of every class. */
  boolean isField();
}
