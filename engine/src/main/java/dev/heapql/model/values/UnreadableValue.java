package dev.heapql.model.values;

/** Says that a value cannot be rebuilt. Every object of a scan may throw it, so it has no trace. */
public final class UnreadableValue extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean isContentLost;

  private UnreadableValue(boolean isContentLost) {
    super(null, null, false, false);
    this.isContentLost = isContentLost;
  }

  /** The fields are not those of any known version, or hold what no such value can. */
  static UnreadableValue misfit() {
    return new UnreadableValue(false);
  }

  /** The dump was stripped or masked, or the view hides the fields. */
  static UnreadableValue contentLost() {
    return new UnreadableValue(true);
  }

  public boolean isContentLost() {
    return isContentLost;
  }
}
