package dev.heapql.query.ir;

/** A column of a plan. Symbols are equal only to themselves, so no rewrite can confuse two. */
public final class Symbol {
  private volatile String name;

  /** The name is only for {@code explain}. The row of a source has none until it gets an alias. */
  public Symbol(String name) {
    this.name = name;
  }

  public void nameIfUnnamed(String alias) {
    if (name.isEmpty()) {
      name = alias;
    }
  }

  public boolean isUnnamed() {
    return name.isEmpty();
  }

  @Override
  public String toString() {
    return name.isEmpty() ? "this" : name;
  }
}
