package dev.heapql.model.references;

import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Strength;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.util.Map;
import java.util.Set;

/**
 * Which fields are soft, weak, final or phantom referents, and which are only the garbage
 * collector's bookkeeping.
 */
public final class ReferenceRules {
  private static final String REFERENCE = "java.lang.ref.Reference";
  private static final String ANDROID_FINALIZER = "java.lang.ref.FinalizerReference";

  private static final Map<String, Set<String>> BOOKKEEPING =
      Map.of(
          REFERENCE,
          Set.of("discovered", "next", "pendingNext", "queueNext", "pending"),
          "java.lang.ref.Finalizer",
          Set.of("next", "prev", "unfinalized"),
          ANDROID_FINALIZER,
          Set.of("next", "prev", "head"),
          "sun.misc.Cleaner",
          Set.of("next", "prev", "first"),
          "jdk.internal.ref.Cleaner",
          Set.of("next", "prev", "first"),
          "jdk.internal.ref.PhantomCleanable",
          Set.of("next", "prev", "list", "node"),
          "jdk.internal.ref.CleanerImpl",
          Set.of("phantomCleanableList", "activeList"));

  private ReferenceRules() {}

  /** The strength of the referent in a class's instances. */
  static Strength referentStrength(HeapClass type) {
    for (HeapClass ancestor : type.lineage()) {
      Strength strength =
          switch (ancestor.name()) {
            case "java.lang.ref.SoftReference" -> Strength.SOFT;
            case "java.lang.ref.WeakReference" -> Strength.WEAK;
            case "java.lang.ref.FinalReference", ANDROID_FINALIZER -> Strength.FINALIZER;
            case "java.lang.ref.PhantomReference" -> Strength.PHANTOM;
            default -> null;
          };
      if (strength != null) {
        return strength;
      }
    }
    return Strength.STRONG;
  }

  /** The kind of a field in instances of {@code holder}, or of one of its statics. */
  static EdgeKind kindOf(HeapClass holder, Field field) {
    String owner = field.owner().name();
    boolean referent =
        (owner.equals(REFERENCE) && field.name().equals("referent"))
            || (owner.equals(ANDROID_FINALIZER) && field.name().equals("zombie"));
    if (referent && referentStrength(holder) != Strength.STRONG) {
      return EdgeKind.REFERENT;
    }
    boolean bookkeeping = BOOKKEEPING.getOrDefault(owner, Set.of()).contains(field.name());
    return bookkeeping || isVmStatic(field) ? EdgeKind.LOW_PRIORITY : EdgeKind.ORDINARY;
  }

  /** Whether it is one of the two fields by which a thread holds its table of ThreadLocals. */
  static boolean leadsToThreadLocals(Field field) {
    return switch (field.owner().name()) {
      case "java.lang.Thread" -> field.name().equals("threadLocals");
      case "java.lang.ThreadLocal$ThreadLocalMap" -> field.name().equals("table");
      default -> false;
    };
  }

  /** A static that no code declared, by which the dump shows what the VM keeps for a class. */
  public static boolean isVmStatic(Field field) {
    String name = field.name();
    return field.isStatic()
        && (name.startsWith("<") || name.startsWith("$class") || name.equals("$staticOverhead"));
  }

  /** ART repeats each object's class in a field. */
  static boolean repeatsClass(Field field) {
    return field.name().endsWith("shadow$_klass_");
  }
}
