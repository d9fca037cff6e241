package dev.heapql.query.builtin.sources;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.builtin.functions.Contents;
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
import dev.heapql.query.types.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sources that look inside objects. */
public final class ContentSources {
  private record NamedValue(String name, @Nullable Object value) {}

  private ContentSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
            new Doc(
                "fields(object)",
                "The fields of an instance, the statics of a class, or the elements of an array.",
                "fields(instances(Activity) limit 1)"),
            RowType.of(NamedValue.class)
                .column("name", Type.TEXT.in(Vocabulary.FIELD), NamedValue::name)
                .column("value", Type.ANY, NamedValue::value)
                .build(),
            ContentSources::fields),
        SourceDef.of(
            new Doc(
                "elements(collection)",
                "What an array, list, set or queue holds, or the values of a map, whatever its implementation.",
                "select e from instances(List) l, elements(l) e limit 5"),
            RowType.objects(Type.element()),
            ContentSources::elements),
        SourceDef.of(
            new Doc(
                "entries(map)",
                "What a map holds, whatever its implementation.",
                "select e.key, e.value from instances(Map) m, entries(m) e limit 5"),
            RowType.of(Containers.Entry.class)
                .column("key", Type.ANY, Containers.Entry::key)
                .column("value", Type.ANY, Containers.Entry::value)
                .build(),
            ContentSources::entries));
  }

  private static RowSource fields(Arguments arguments) {
    Function<Operands, Iterable<?>> owners = arguments.objectsOrClasses(0);
    Context context = arguments.context();
    return operands ->
        Rows.<Object, NamedValue>flatMap(
            owners.apply(operands), owner -> fieldsOf(Values.id(owner), context));
  }

  private static List<NamedValue> fieldsOf(int id, Context context) {
    HeapObjects objects = context.objects();
    if (id == HeapObjects.NONE) {
      return List.of();
    }
    if (objects.classOf(id).isArray()) {
      if (!objects.hasElements(id) || !objects.hasKnownLength(id)) {
        context.values().doubtLostContent(id);
      }
      return Rows.view(
          objects.length(id),
          index -> new NamedValue("[" + index + "]", objects.element(id, index)));
    }
    if (context.snapshot().isHeapGraph()) {
      context.doubt(ContentState.ABSENT.doubt("the primitive fields of objects"));
    }
    List<NamedValue> fields = new ArrayList<>();
    objects
        .fieldsByName(id)
        .forEach(
            (name, field) -> fields.add(new NamedValue(name, context.values().fieldOf(id, field))));
    return fields;
  }

  private static RowSource elements(Arguments arguments) {
    Function<Operands, Iterable<?>> owners = arguments.each(0);
    Contents contents = new Contents(arguments.context(), arguments.span(0));
    Type owner = arguments.typeOf(0);
    if (owner.kind() == Type.Kind.LIST) {
      arguments.returns(RowType.objects(owner.ofElements()));
    } else if (owner.mayBeObject()
        && !owner.candidates().anyMatch(arguments.snapshot(), type -> !holdsNumbers(type))) {
      arguments.returns(RowType.objects(Type.NUMBER));
    }
    return operands -> Rows.<Object, Object>flatMap(owners.apply(operands), contents::elements);
  }

  private static boolean holdsNumbers(HeapClass type) {
    BasicType element = type.elementType();
    return element != null && Type.ofDeclared(element).kind().isNumeric();
  }

  private static RowSource entries(Arguments arguments) {
    Function<Operands, Iterable<?>> owners = arguments.each(0);
    Contents contents = new Contents(arguments.context(), arguments.span(0));
    return operands ->
        Rows.<Object, Containers.Entry>flatMap(owners.apply(operands), contents::entries);
  }
}
