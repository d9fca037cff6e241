package dev.heapql.query.builtin.sources;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.scan.ObjectScan;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sources that pick objects by class or by address. */
public final class ObjectSources {
  private static final RowType MIXED_OBJECTS = RowType.objects(Candidates.MIXED);

  private ObjectSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.planned(
                new Doc(
                    "instances(class)",
                    "The instances of a class and of its subclasses.",
                    "instances(Activity)"),
                MIXED_OBJECTS,
                ObjectSources::instances)
            .filteringItself(),
        SourceDef.planned(
            new Doc(
                "objects()",
                "All objects: instances, arrays and classes.",
                "objects() order by shallow desc limit 5"),
            MIXED_OBJECTS,
            arguments -> Relation.instances(MIXED_OBJECTS, everyClass(arguments), "objects")),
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
        SourceDef.planned(
            new Doc("strings()", "All Strings.", "strings(where text like \".*@.*\") limit 5"),
            MIXED_OBJECTS,
            ObjectSources::strings),
        SourceDef.ofObjects(
                new Doc(
                    "unreachable([class])",
                    "Objects that no recorded GC root reaches: garbage, and some that the VM holds without saying so.",
                    "histogram(unreachable())"),
                ObjectSources::unreachable)
            .filteringItself());
  }

  /** The type of the instances of some classes. */
  private static RowType rowsOf(ClassSet types) {
    boolean nearlyAll =
        types.list().stream().anyMatch(type -> type.name().equals("java.lang.Object"))
            && types.list().size() > 1;
    return RowType.objects(nearlyAll ? Candidates.MIXED : Candidates.of(types.list()));
  }

  /** The instances of some of a pattern's classes. */
  public static Relation instancesOf(ClassPattern pattern, ClassSet types) {
    return Relation.instances(rowsOf(types), types, "instances of " + pattern.name());
  }

  private static Relation instances(Arguments arguments) {
    ClassPattern pattern = arguments.instantiable(0);
    return instancesOf(pattern, pattern.withSubclasses());
  }

  private static Relation strings(Arguments arguments) {
    ClassSet types =
        arguments.snapshot().classes().where(type -> type.name().equals("java.lang.String"));
    return Relation.instances(rowsOf(types), types, "strings");
  }

  private static RowSource atAddresses(Arguments arguments) {
    HeapObjects objects = arguments.context().objects();
    List<Term> ids = new ArrayList<>();
    for (int i = 0; i < arguments.count(); i++) {
      Term address = arguments.value(i);
      Span span = arguments.span(i);
      ids.add(
          Term.call(Type.OBJECT, List.of(address), given -> objectFor(given[0], objects, span)));
    }
    if (ids.stream().allMatch(id -> id.constantValue() != null)) {
      List<HeapClass> classes =
          ids.stream().map(id -> objects.classOf(Values.id(id.constantValue()))).toList();
      arguments.returns(RowType.objects(Candidates.of(classes)));
    }
    List<Function<Operands, @Nullable Object>> found =
        ids.stream().map(arguments::operand).toList();
    return operands ->
        found.stream().map(id -> id.apply(operands)).filter(Objects::nonNull).toList();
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

  private static RowSource classes(Arguments arguments) {
    ClassSet wanted =
        arguments.has(0) ? arguments.classes(0).withSubclasses() : everyClass(arguments);
    arguments.returns(classRows(arguments.context()));
    return operands -> classObjects(arguments.context(), wanted);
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

  private static RowSource unreachable(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    ClassSet types =
        arguments.has(0) ? arguments.instantiable(0).withSubclasses() : everyClass(arguments);
    arguments.returns(rowsOf(types));
    return operands -> {
      Reachability reachability = snapshot.reachability();
      return ObjectScan.where(snapshot.objects(), types, id -> !reachability.isReachable(id));
    };
  }

  private static ClassSet everyClass(Arguments arguments) {
    return arguments.snapshot().classes().where(type -> true);
  }
}
