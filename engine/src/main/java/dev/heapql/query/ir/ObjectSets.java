package dev.heapql.query.ir;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.QueryError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads values as sets of objects. */
public final class ObjectSets {
  private ObjectSets() {}

  /** Gives the NodeSet of the objects that rows stand for. */
  public static Term of(Relation rows, Span span) {
    return rows.subquery(Term.Subquery.Use.OBJECT_SET, Type.LIST, rows.subject(), span);
  }

  /** Gives the NodeSet of an object, or of a list of them. */
  public static Term of(Term value, Context context, @Nullable Span span) {
    return value.converted(
        Type.LIST,
        arguments -> {
          NodeSet set = new NodeSet(context.objects().count());
          add(arguments[0], set, span);
          return set;
        });
  }

  /** Nulls are passed over. Any other value that is no object is an error. */
  public static void addAll(Vector values, NodeSet set, Span span) {
    int[] ids = CodedVector.idsIn(values);
    for (int row = 0; row < values.size(); row++) {
      if (ids == null) {
        add(values.get(row), set, span);
      } else if (ids[row] != HeapObjects.NONE) {
        set.add(ids[row]);
      }
    }
  }

  private static void add(@Nullable Object value, NodeSet set, @Nullable Span span) {
    int id = Values.id(value);
    if (id != HeapObjects.NONE) {
      set.add(id);
    } else if (value instanceof List<?> list) {
      list.forEach(item -> add(item, set, span));
    } else if (value != null && !(value instanceof HeapClass)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "objects are needed here, and this gives " + Type.ofValue(value).kind().description());
    }
  }
}
