package dev.heapql.model;

import dev.heapql.NoteCode;
import dev.heapql.hprof.PerfettoGraph;
import dev.heapql.model.objects.NamedField;
import dev.heapql.work.Doubt;
import java.util.List;
import java.util.Optional;

/**
 * A field of the platform that an analysis reads by name. {@link NamedField} reads an absent field
 * as null or 0, so an analysis lists those without which its answer would be wrong.
 *
 * @param spellings the names that the field has had, any of which will do
 * @param neededFor the class without whose instances the field does not matter
 */
public record RequiredField(String className, List<String> spellings, String neededFor) {
  /** Only Java 9 and later have instances of it. */
  public static final String SINCE_JAVA_9 = "java.lang.Module";

  /** These decide which objects are alive, and what any String says. */
  public static final List<RequiredField> ALWAYS =
      List.of(
          of("java.lang.ref.Reference", "referent"),
          of("java.lang.String", "value"),
          of("java.lang.String", "coder").onlyFor(SINCE_JAVA_9));

  public static RequiredField of(String className, String... spellings) {
    return new RequiredField(className, List.of(spellings), className);
  }

  public RequiredField onlyFor(String otherClass) {
    return new RequiredField(className, spellings, otherClass);
  }

  /** A doubt if the class lacks the field, and there are instances to which that matters. */
  public Optional<Doubt> doubtIn(Snapshot snapshot) {
    return isMissing(snapshot) && isNeeded(snapshot)
        ? Optional.of(
            new Doubt(
                NoteCode.MISSING_NAME,
                className
                    + " has no field '"
                    + spellings.get(0)
                    + "' in this dump, and the answer depends on it",
                "If a tool has renamed or removed fields, use the original dump or give its mapping file."))
        : Optional.empty();
  }

  private boolean isMissing(Snapshot snapshot) {
    Optional<PerfettoGraph> graph = snapshot.catalog().perfettoGraph();
    if (graph.isPresent() && className.equals("java.lang.String")) {
      // No String of a graph has text, and so reading one raises a doubt of its own.
      return false;
    }
    if (graph.isPresent()
        && graph.get().facts().lacksReferents()
        && spellings.contains("referent")) {
      return true;
    }
    return snapshot.classes().named(className).stream()
        .anyMatch(type -> spellings.stream().allMatch(name -> type.field(name) == null));
  }

  private boolean isNeeded(Snapshot snapshot) {
    return snapshot.classes().subclassesOf(neededFor).list().stream()
        .anyMatch(type -> snapshot.objects().count(type) > 0);
  }
}
