package dev.heapql.query.context;

import dev.heapql.NoteCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.work.Doubt;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A doubt that concerns the objects of some classes. However many raise it, it is told once.
 *
 * @param cause has {@code %s} where the classes are named
 */
public record ClassDoubt(NoteCode code, String cause, String remedy) {
  private static final int MOST_NAMED = 8;

  public ClassDoubt(String cause, String remedy) {
    this(NoteCode.OTHER, cause, remedy);
  }

  public Doubt about(Collection<HeapClass> classes) {
    List<String> names = classes.stream().map(HeapClass::name).distinct().sorted().toList();
    String named = String.join(", ", names.subList(0, Math.min(MOST_NAMED, names.size())));
    String others =
        names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
    return new Doubt(code, cause.replace("%s", named + others), remedy);
  }

  // Written out, as linking the generated methods would add a tenth to a short run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ClassDoubt that
        && code == that.code
        && cause.equals(that.cause)
        && remedy.equals(that.remedy);
  }

  @Override
  public int hashCode() {
    return cause.hashCode();
  }
}
