package dev.heapql.query.builtin.sources;

import static dev.heapql.query.builtin.properties.AndroidProperties.nativeBytes;
import static dev.heapql.query.types.RowType.RETAINED_NATIVE;

import dev.heapql.ErrorCode;
import dev.heapql.analysis.retention.GroupedTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The source that gives the dominator tree as a whole. */
public final class TreeSources {
  private static final int USUAL_GROUPS = 50;
  private static final int MOST_GROUPS = 100_000;

  private TreeSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
            new Doc(
                "dominator_tree([groups[, object]])",
                "The largest part of the dominator tree, or of an object's subtree, with siblings of one class, and chains of it, merged into a group: 50 groups, unless told. Each comes before its children, and `object` is its largest member.",
                "dominator_tree(20) where depth <= 3"),
            TreeSources::rowType,
            TreeSources::groups));
  }

  private static RowType rowType(Context context) {
    return RowType.of(GroupedTree.Group.class)
        .column("id", Type.NUMBER, GroupedTree.Group::number)
        .column("parent", Type.NUMBER, GroupedTree.Group::parentNumber)
        .column("depth", Type.NUMBER, GroupedTree.Group::depth)
        .column("name", Type.TEXT, group -> name(context.objects(), group))
        .column("count", Type.NUMBER, GroupedTree.Group::count)
        .column("retained", Type.BYTES, GroupedTree.Group::retained)
        .hidden(
            RETAINED_NATIVE, Type.BYTES, nativeBytes(context, GroupedTree.Group::retainedNative))
        .hidden("child_groups", Type.NUMBER, GroupedTree.Group::childGroups)
        .hidden("child_bytes", Type.BYTES, GroupedTree.Group::childBytes)
        .hidden("object", Type.OBJECT, group -> new Ref(group.largest()))
        .build();
  }

  private static String name(HeapObjects objects, GroupedTree.Group group) {
    int member = group.largest();
    HeapClass represented = group.isOneClass() ? objects.asClass(member) : null;
    return represented == null ? objects.classOf(member).name() : "class " + represented.name();
  }

  private static List<GroupedTree.Group> under(int top, int groups, Snapshot snapshot) {
    return top == HeapObjects.NONE ? List.of() : GroupedTree.of(snapshot, groups, top);
  }

  private static RowSource groups(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    arguments.context().needDominators();
    if (!arguments.has(0)) {
      return operands -> GroupedTree.of(snapshot, USUAL_GROUPS);
    }
    Function<Operands, @Nullable Object> most = arguments.operand(arguments.number(0));
    Function<Operands, Iterable<?>> tops = arguments.has(1) ? arguments.objectsOrClasses(1) : null;
    return operands -> {
      if (most.apply(operands) instanceof Long count && count >= 1 && count <= MOST_GROUPS) {
        return tops == null
            ? GroupedTree.of(snapshot, count.intValue())
            : Rows.<Object, GroupedTree.Group>flatMap(
                tops.apply(operands), top -> under(Values.id(top), count.intValue(), snapshot));
      }
      throw new QueryError(
          ErrorCode.INVALID_ARGUMENT,
          arguments.span(0),
          "the number of groups is from 1 to 100,000");
    };
  }
}
