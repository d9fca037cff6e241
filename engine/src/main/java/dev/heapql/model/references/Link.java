package dev.heapql.model.references;

import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Strength;
import dev.heapql.model.classes.Field;
import org.jspecify.annotations.Nullable;

/**
 * One reference, with all that is needed to show it.
 *
 * @param field the field, if the reference is one
 * @param slot an array index, or one of the negative constants of {@link References}
 * @param edge its index in the graph
 */
public record Link(
    int source,
    int target,
    @Nullable Field field,
    int slot,
    EdgeKind kind,
    Strength strength,
    int edge) {
  /** Whether no code made the reference, and so none can clear it. */
  public boolean isImplicit() {
    return slot < 0 || (field != null && ReferenceRules.isVmStatic(field));
  }

  /** As in {@code next}, {@code [3]} or {@code <loader>}. */
  public String label() {
    return field != null ? field.name() : labelOf(slot);
  }

  /** The label of a reference that is no field. */
  public static String labelOf(int slot) {
    return switch (slot) {
      case References.CLASS -> "<class>";
      case References.SUPERCLASS -> "<super>";
      case References.LOADER -> "<loader>";
      case References.SIGNERS -> "<signers>";
      case References.PROTECTION_DOMAIN -> "<protection domain>";
      case References.LOCAL -> "<local>";
      case References.DEFINED_CLASS -> "<defined class>";
      case References.INTERNAL -> "<runtime internal>";
      default -> "[" + slot + "]";
    };
  }
}
