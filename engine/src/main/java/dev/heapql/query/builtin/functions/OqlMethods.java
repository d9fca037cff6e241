package dev.heapql.query.builtin.functions;

import dev.heapql.ErrorCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.EntryObjects;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.scan.ObjectScan;
import dev.heapql.query.ir.Term;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.Lazy;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The methods of OQL that no built-in of HeapQL stands for. The first argument of each is its
 * owner. They are listed in the manual's page on MAT, and not in the reference.
 */
public final class OqlMethods {
  private OqlMethods() {}

  /** Those of {@code java.lang.String}. Positions count from 0. */
  public static List<FunctionDef> ofStrings() {
    return List.of(
        TextFunctions.ofTexts(doc("trim(text)"), Type.TEXT, texts -> texts[0].trim()),
        TextFunctions.ofTexts(doc("concat(text, other)"), Type.TEXT, texts -> texts[0] + texts[1]),
        TextFunctions.ofTexts(
            doc("equalsIgnoreCase(text, other)"),
            Type.BOOLEAN,
            texts -> texts[0].equalsIgnoreCase(texts[1])),
        search(doc("indexOf(text, part[, from])"), 0, String::indexOf),
        search(doc("lastIndexOf(text, part[, from])"), Integer.MAX_VALUE, String::lastIndexOf),
        new FunctionDef(doc("substring(text, begin[, end])"), OqlMethods::substring),
        new FunctionDef(doc("charAt(text, index)"), OqlMethods::charAt));
  }

  /** Those of MAT's {@code IObject} and its arrays, and of a map's entries. */
  public static List<FunctionDef> ofObjects() {
    return List.of(
        new FunctionDef(
            doc("toString(value)"),
            arguments -> arguments.value(0).map(Type.TEXT, new OqlNames(arguments.context())::of)),
        ofObject("getTechnicalName", Type.TEXT, context -> new OqlNames(context)::technicalName),
        ofObject("getDisplayName", Type.TEXT, context -> new OqlNames(context)::displayName),
        ofObject("getClassSpecificName", Type.TEXT, context -> new OqlNames(context)::specificName),
        ofObject("getGCRootInfo", Type.LIST, context -> id -> rootKinds(context, id)),
        new FunctionDef(doc("containsKey(map, key)"), OqlMethods::containsKey),
        ofEntry("getKey", EntryObjects::key),
        ofEntry("getValue", EntryObjects::value),
        new FunctionDef(
            doc("getValueArray(array)"), arguments -> elements(arguments, item -> item)),
        new FunctionDef(
            doc("getReferenceArray(array)"),
            arguments ->
                elements(arguments, item -> addressOf(arguments.context(), Values.id(item)))));
  }

  /** Those of MAT's {@code IClass}. */
  public static List<FunctionDef> ofClasses() {
    return List.of(
        ofClass("getClassLoaderId", Type.ADDRESS, OqlMethods::loaderAddress),
        ofClass("getClassLoaderAddress", Type.ADDRESS, OqlMethods::loaderAddress),
        ofClass("getNumberOfObjects", Type.NUMBER, OqlMethods::instanceCount),
        ofClass("hasSuperClass", Type.BOOLEAN, context -> type -> type.superclass() != null),
        ofClass("isArrayType", Type.BOOLEAN, context -> HeapClass::isArray),
        new FunctionDef(
            doc("doesExtend(class, name)"),
            arguments -> {
              String name = arguments.constantText(1);
              return onClass(arguments, Type.BOOLEAN, type -> type.isA(name));
            }));
  }

  private static Term containsKey(Arguments arguments) {
    Contents contents = new Contents(arguments.context(), arguments.span());
    return Term.call(
        Type.BOOLEAN,
        List.of(arguments.value(0), arguments.value(1)),
        given -> contents.entryFor(given[0], given[1]) != null);
  }

  private static Doc doc(String signature) {
    return new Doc(signature, "", "");
  }

  private interface Search {
    int in(String text, String part, int from);
  }

  private static FunctionDef search(Doc doc, int defaultFrom, Search search) {
    return new FunctionDef(
        doc,
        arguments -> {
          Term text = TextFunctions.text(arguments, 0);
          Term part =
              arguments.value(1).type().kind().isNumeric()
                  ? arguments.number(1).map(Type.TEXT, code -> String.valueOf((char) toInt(code)))
                  : TextFunctions.text(arguments, 1);
          Term from = numberOr(arguments, 2, defaultFrom);
          return Term.call(
              Type.NUMBER,
              List.of(text, part, from),
              given ->
                  given[0] instanceof String whole
                          && given[1] instanceof String sought
                          && given[2] instanceof Number start
                      ? (Object) (long) search.in(whole, sought, toInt(start))
                      : null);
        });
  }

  private static Term substring(Arguments arguments) {
    return between(arguments, arguments.number(1), numberOr(arguments, 2, Integer.MAX_VALUE));
  }

  private static Term charAt(Arguments arguments) {
    Term index = arguments.number(1);
    return between(arguments, index, index.map(Type.NUMBER, at -> toInt(at) + 1L));
  }

  /** Where Java would throw, this gives as much as there is. */
  private static Term between(Arguments arguments, Term begin, Term end) {
    Term text = TextFunctions.text(arguments, 0);
    return Term.call(
        Type.TEXT,
        List.of(text, begin, end),
        given -> {
          if (!(given[0] instanceof String whole
              && given[1] instanceof Number from
              && given[2] instanceof Number to)) {
            return null;
          }
          int start = Math.max(0, toInt(from));
          return TextFunctions.substring(whole, start + 1L, (long) toInt(to) - start);
        });
  }

  private static Term numberOr(Arguments arguments, int index, long ifAbsent) {
    return arguments.has(index) ? arguments.number(index) : Term.constant(Type.NUMBER, ifAbsent);
  }

  /** Unlike a cast from long, a cast from double saturates. */
  private static int toInt(Object number) {
    return (int) ((Number) number).doubleValue();
  }

  private static FunctionDef ofObject(
      String name, Type type, Function<Context, IntFunction<@Nullable Object>> reader) {
    return new FunctionDef(
        doc(name + "(object)"),
        arguments -> onObject(arguments, type, reader.apply(arguments.context())));
  }

  private static Term onObject(Arguments arguments, Type type, IntFunction<@Nullable Object> read) {
    return arguments
        .value(0)
        .map(
            type,
            owner -> {
              if (Values.id(owner) == HeapObjects.NONE) {
                throw notA(
                    "an object", arguments.context().values().describeType(owner), arguments, "");
              }
              return read.apply(Values.id(owner));
            });
  }

  private static FunctionDef ofClass(
      String name, Type type, Function<Context, Function<HeapClass, Object>> reader) {
    return new FunctionDef(
        doc(name + "(class)"),
        arguments -> onClass(arguments, type, reader.apply(arguments.context())));
  }

  /** {@code int.class} and its like are plain instances of Class, and give null. */
  private static Term onClass(Arguments arguments, Type type, Function<HeapClass, Object> read) {
    HeapObjects objects = arguments.context().objects();
    return onObject(
        arguments,
        type,
        id -> {
          if (!objects.classOf(id).equals(arguments.snapshot().classes().classClass())) {
            throw notA(
                "a class",
                "a " + objects.classOf(id).name(),
                arguments,
                "An object's class is classof(x).");
          }
          HeapClass represented = objects.asClass(id);
          return represented == null ? null : read.apply(represented);
        });
  }

  private static FunctionDef ofEntry(
      String name, BiFunction<EntryObjects, Integer, @Nullable Object> read) {
    return new FunctionDef(
        doc(name + "(entry)"),
        arguments -> {
          EntryObjects entries = new EntryObjects(arguments.snapshot());
          HeapObjects objects = arguments.context().objects();
          return onObject(
              arguments,
              Type.ANY,
              id -> {
                if (!entries.isEntry(id)) {
                  throw notA(
                      "an entry of a map",
                      "a " + objects.classOf(id).name(),
                      arguments,
                      "A slice of a set or a list gives its elements themselves. Read a field as x.name.");
                }
                return read.apply(entries, id);
              });
        });
  }

  private static QueryError notA(String wanted, String found, Arguments arguments, String hint) {
    return new QueryError(
        ErrorCode.TYPE_MISMATCH,
        arguments.span(0),
        wanted + " is needed here, and this is " + found,
        hint);
  }

  private static Term elements(
      Arguments arguments, Function<@Nullable Object, @Nullable Object> convert) {
    Slices slices = new Slices(arguments.context(), arguments.span(0));
    return arguments
        .value(0)
        .map(
            Type.LIST,
            array -> {
              List<?> items = slices.all(array);
              return Rows.view(items.size(), index -> convert.apply(items.get(index)));
            });
  }

  /** MAT hangs a stack's locals on their thread, and so does not count them as roots. */
  private static @Nullable List<String> rootKinds(Context context, int id) {
    List<Root> roots = context.snapshot().roots().of(id);
    List<String> kinds =
        roots.stream()
            .filter(root -> root.recorded() && !root.heldByThread())
            .map(root -> root.kind().name())
            .toList();
    return kinds.isEmpty() ? null : kinds;
  }

  private static Function<HeapClass, Object> loaderAddress(Context context) {
    return type -> addressOf(context, type.loader());
  }

  private static long addressOf(Context context, int id) {
    return id == HeapObjects.NONE ? 0 : context.objects().address(id);
  }

  private static Function<HeapClass, Object> instanceCount(Context context) {
    Lazy<long[]> counts = new Lazy<>(() -> countVisible(context));
    return type -> counts.get()[type.index()];
  }

  private static long[] countVisible(Context context) {
    long[] counts = new long[context.snapshot().classes().count()];
    ObjectScan.visible(context, context.snapshot().classes().where(type -> true))
        .forEach(object -> counts[context.objects().classIndex(object.id())]++);
    return counts;
  }
}
