package dev.heapql.query.builtin.sources;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.references.Root;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import org.jspecify.annotations.Nullable;

/** The columns of a path, for {@code paths} and for the sources that add to them. */
public final class PathRows {
  public static final RowType TYPE = columns(FoundPath.class).build();

  private PathRows() {}

  public static <P extends FoundPath> RowType.Builder<P> columns(Class<P> rows) {
    return columns(rows, Type.OBJECT);
  }

  static <P extends FoundPath> RowType.Builder<P> columns(Class<P> rows, Type target) {
    return RowType.of(rows)
        .column("target", target, path -> new Ref(path.target()))
        .object("root", FoundPath::start)
        .column("root_kind", Type.oneOf(RootKind.values()), path -> kindOf(path.root()))
        .column("length", Type.NUMBER, FoundPath::length)
        .column("shape", Type.REFERENCES, FoundPath::shape)
        .column("steps", Type.PATH, FoundPath::trace)
        .column("also_held", Type.BOOLEAN, FoundPath::alsoHeld);
  }

  private static @Nullable RootKind kindOf(@Nullable Root root) {
    return root == null ? null : root.kind();
  }
}
