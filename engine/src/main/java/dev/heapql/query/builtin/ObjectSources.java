package dev.heapql.query.builtin;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.plan.Candidates;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.ObjectScan;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sources that pick objects by class or by address. */
public final class ObjectSources {
  private ObjectSources() {}

  static List<SourceDef> all() {
    return List.of(
        SourceDef.ofObjects(
                new Doc(
                    "instances(class)",
                    "The instances of a class and of its subclasses.",
                    "instances(Activity)"),
                ObjectSources::instances)
            .filteringItself(),
        SourceDef.ofObjects(
            new Doc(
                "objects()",
                "All objects: instances, arrays and classes.",
                "objects() order by shallow desc limit 5"),
            arguments -> frame -> ObjectScan.visible(arguments.context(), everyClass(arguments))),
        SourceDef.ofObjects(
                new Doc(
                    "object(address, …)",
                    "The object at an address.",
                    "object(select min(address) from strings())"),
                ObjectSources::atAddresses)
            .filteringItself(),
        SourceDef.ofObjects(
                new Doc(
                    "classes([pattern])",
                    "Class objects: all, or those that a name, package or regular expression means, with their subclasses.",
                    "classes(android.app.*)"),
                ObjectSources::classes)
            .filteringItself(),
        SourceDef.ofObjects(
            new Doc("strings()", "All Strings.", "strings(where text like \".*@.*\") limit 5"),
            arguments ->
                instancesOf(
                    arguments
                        .snapshot()
                        .classes()
                        .where(type -> type.name().equals("java.lang.String")),
                    arguments)),
        SourceDef.ofObjects(
                new Doc(
                    "unreachable([class])",
                    "Objects that no recorded root reaches: garbage, and some that the VM holds without saying so.",
                    "histogram(unreachable())"),
                ObjectSources::unreachable)
            .filteringItself());
  }

  /** The type of the instances of some classes. */
  public static RowType rowsOf(ClassSet types) {
    boolean nearlyAll =
        types.list().stream().anyMatch(type -> type.name().equals("java.lang.Object"))
            && types.list().size() > 1;
    return RowType.objects(nearlyAll ? Candidates.MIXED : Candidates.of(types.list()));
  }

  private static Function<Frame, Iterable<?>> instances(Arguments arguments) {
    return instancesOf(arguments.instantiable(0).withSubclasses(), arguments);
  }

  private static Function<Frame, Iterable<?>> instancesOf(ClassSet types, Arguments arguments) {
    arguments.returns(rowsOf(types));
    return frame -> ObjectScan.visible(arguments.context(), types);
  }

  private static Function<Frame, Iterable<?>> atAddresses(Arguments arguments) {
    HeapObjects objects = arguments.context().objects();
    List<Scalar> ids = new ArrayList<>();
    for (int i = 0; i < arguments.count(); i++) {
      Scalar address = arguments.value(i);
      Span span = arguments.span(i);
      ids.add(
          Scalar.from(
              Type.OBJECT, List.of(address), frame -> objectFor(address.in(frame), objects, span)));
    }
    if (ids.stream().allMatch(id -> id.constantValue() != null)) {
      List<HeapClass> classes =
          ids.stream().map(id -> objects.classOf(Values.id(id.constantValue()))).toList();
      arguments.returns(RowType.objects(Candidates.of(classes)));
    }
    return frame -> ids.stream().map(id -> id.in(frame)).filter(Objects::nonNull).toList();
  }

  private static @Nullable Object objectFor(
      @Nullable Object address, HeapObjects objects, Span span) {
    if (address == null || address instanceof Ref) {
      return address;
    }
    // Machine formats give addresses as text, which comes back as a parameter.
    Object number =
        address instanceof String text && text.matches("0[xX]\\p{XDigit}{1,16}")
            ? (Object) Long.parseUnsignedLong(text.substring(2), 16)
            : address;
    if (!(number instanceof Long at)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH, span, "an address is a number such as 0x12c4a8f0");
    }
    return objectAt(at, objects, span);
  }

  public static Ref objectAt(long address, HeapObjects objects, Span span) {
    int id = objects.idOf(address);
    if (id == HeapObjects.NONE) {
      throw new QueryError(
          ErrorCode.UNKNOWN_OBJECT,
          span,
          "the dump has no object at 0x" + Long.toHexString(address));
    }
    return new Ref(id);
  }

  private static Function<Frame, Iterable<?>> classes(Arguments arguments) {
    ClassSet wanted =
        arguments.has(0) ? arguments.classes(0).withSubclasses() : everyClass(arguments);
    arguments.returns(classRows(arguments.context()));
    return frame -> classObjects(arguments.context(), wanted);
  }

  /** The type of rows that are class objects. */
  public static RowType classRows(Context context) {
    return RowType.objects(Candidates.of(List.of(context.snapshot().classes().classClass())));
  }

  public static Iterable<Ref> classObjects(Context context, ClassSet types) {
    return ObjectScan.visible(
        context,
        types.list().stream()
            .mapToInt(HeapClass::objectId)
            .filter(id -> id != HeapObjects.NONE)
            .sorted());
  }

  private static Function<Frame, Iterable<?>> unreachable(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    ClassSet types =
        arguments.has(0) ? arguments.instantiable(0).withSubclasses() : everyClass(arguments);
    arguments.returns(rowsOf(types));
    return frame -> {
      Reachability reachability = snapshot.reachability();
      return ObjectScan.where(snapshot.objects(), types, id -> !reachability.isReachable(id));
    };
  }

  private static ClassSet everyClass(Arguments arguments) {
    return arguments.snapshot().classes().where(type -> true);
  }
}
