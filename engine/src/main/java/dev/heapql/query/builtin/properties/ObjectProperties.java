package dev.heapql.query.builtin.properties;

import dev.heapql.graph.Strength;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.references.Root;
import dev.heapql.model.text.Texts;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.query.builtin.functions.Contents;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.ClassDictionary;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Lazy;
import java.util.EnumSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties that objects have besides their fields. */
public final class ObjectProperties {
  public static final Type STRENGTH = Type.oneOf(Strength.values());

  private ObjectProperties() {}

  public static List<PropertyDef> all() {
    return Stream.of(basics(), graph(), contents(), classes()).flatMap(List::stream).toList();
  }

  private static List<PropertyDef> basics() {
    return List.of(
        PropertyDef.ofLongs(
            new Doc(
                "address",
                "Where the object was in the dumped VM.",
                "select address from strings() limit 3"),
            Type.ADDRESS,
            context -> context.objects()::address),
        PropertyDef.of(
                new Doc(
                    "class",
                    "The object's class. It prints as its name.",
                    "select class, count(*) from objects() group by class limit 3"),
                Type.CLASS,
                context -> context.objects()::classOf)
            .withKernel(context -> ClassDictionary.of(context.snapshot())::classesOf),
        PropertyDef.of(
                new Doc(
                    "shallow",
                    "The shallow size: the bytes that the object itself takes.",
                    "select sum(shallow) from objects()"),
                Type.BYTES,
                context -> id -> context.snapshot().sizes().shallow(id))
            .withKernel(context -> ids -> new LongVector(context.snapshot().sizes().shallow(ids))),
        PropertyDef.of(
                new Doc(
                    "text",
                    "The readable text of a String, [value type](values.md), record, exception, builder, class, thread, char array or byte array.",
                    "select text from strings() limit 3"),
                Type.TEXT,
                context -> context.values()::textOf)
            .withKernel(
                context ->
                    ids ->
                        context
                            .values()
                            .mapKeepingTexts(CodedVector.ofObjects(ids), context.values()::text)),
        PropertyDef.of(
            new Doc(
                "display_name",
                "The class and address, and the text if there is one.",
                "select display_name from strings() limit 3"),
            Type.TEXT,
            context -> id -> displayName(context, id)));
  }

  private static List<PropertyDef> graph() {
    return List.of(
        PropertyDef.of(
                new Doc(
                    "retained",
                    "The retained size: the bytes that would be freed with the object.",
                    "objects() order by retained desc limit 3"),
                Type.BYTES,
                context -> withDominators(context, context.snapshot()::retained))
            .withKernel(context -> ids -> retained(context.snapshot(), ids)),
        PropertyDef.of(
                new Doc(
                    "dominator",
                    "The immediate dominator: the nearest object through which every path to this one runs; null at the top of the tree.",
                    "select class, dominator from instances(Activity)"),
                Type.OBJECT,
                context ->
                    withDominators(
                        context, id -> Ref.orNull(context.snapshot().dominators().dominator(id))))
            .withKernel(
                context ->
                    ids -> CodedVector.ofObjects(context.snapshot().dominators().dominators(ids))),
        PropertyDef.of(
            new Doc(
                "reachability",
                "STRONG, SOFT, WEAK, FINALIZER, PHANTOM or UNREACHABLE: the weakest reference on the object's strongest path from a GC root.",
                "objects(where reachability = SOFT)"),
            STRENGTH,
            context -> id -> context.snapshot().reachability().of(id).name()),
        PropertyDef.of(
            new Doc(
                "root_kinds",
                "The kinds of GC root that the object is, as a list.",
                "objects(where JNI_GLOBAL in root_kinds)"),
            Type.listOf(Type.oneOf(RootKind.values())),
            context -> id -> kindsOf(context.snapshot().roots().of(id))),
        PropertyDef.of(
            new Doc(
                "depth",
                "The number of references on the object's shortest path from a GC root.",
                "select max(depth) from objects()"),
            Type.NUMBER,
            context -> id -> depth(context.snapshot().pathTree(), id)),
        PropertyDef.of(
            new Doc(
                "holder",
                "Who is to blame: the nearest `Class.field` of the application's own code on the object's path; or else a library's, or the root.",
                "objects() group by holder limit 5"),
            Type.HOLDER,
            context -> {
              Lazy<Holders> holders = new Lazy<>(() -> Holders.of(context.snapshot()));
              return id -> holders.get().holder(id);
            }),
        PropertyDef.of(
            new Doc(
                "app_holder",
                "The `holder` if it is in the application's own code, and otherwise null.",
                "objects() group by app_holder limit 5"),
            Type.HOLDER,
            context -> {
              Lazy<Holders> holders = new Lazy<>(() -> Holders.of(context.snapshot()));
              return id -> {
                Holder holder = holders.get().of(id);
                return holder != null && holder.isApplication() ? holder.name() : null;
              };
            }));
  }

  private static List<PropertyDef> contents() {
    return List.of(
        PropertyDef.of(
                new Doc(
                    "length",
                    "The number of elements in an array, or of characters in a String.",
                    "instances(byte[] where length > 1KB)"),
                Type.NUMBER,
                context -> id -> length(context, id))
            .onlyFor(
                (snapshot, type) ->
                    type.isArray() || snapshot.texts().formOf(type) == Texts.Form.STRING),
        measure(
            new Doc(
                "size",
                "The number of elements in a collection or array, or of entries in a map.",
                "instances(Map where size > 0)"),
            Containers::size),
        measure(
            new Doc(
                "capacity",
                "How many elements a collection has room for.",
                "instances(List where capacity > size)"),
            Containers::capacity));
  }

  private static List<PropertyDef> classes() {
    return List.of(
        PropertyDef.of(
                new Doc(
                    "name",
                    "The full name of a class, or the name of a thread or enum constant.",
                    "select name from classes() limit 3"),
                Type.TEXT,
                context -> context.values()::textOf)
            .onlyFor(
                (snapshot, type) ->
                    EnumSet.of(Texts.Form.THREAD, Texts.Form.ENUM)
                        .contains(snapshot.texts().formOf(type)))
            .andOfClasses(HeapClass::name),
        PropertyDef.ofClasses(
            new Doc(
                "simple_name",
                "The name of a class, or of any other object's class, without its package.",
                "select class.simple_name from instances(Activity)"),
            Type.TEXT.in(Vocabulary.SIMPLE_CLASS_NAME),
            HeapClass::simpleName),
        PropertyDef.ofClasses(
            new Doc(
                "package",
                "The package of a class, or of any other object's class.",
                "objects() group by package limit 5"),
            Type.TEXT.in(Vocabulary.PACKAGE),
            HeapClass::packageName),
        PropertyDef.ofClassesInDump(
            new Doc(
                "in_app",
                "Whether a class, or any other object's class, is the application's own code, and not a library's or the platform's.",
                "objects(where in_app) group by class limit 5"),
            Type.BOOLEAN,
            (snapshot, type) -> ApplicationCode.of(snapshot).contains(type)),
        PropertyDef.ofClasses(
            new Doc(
                "loader",
                "The loader of a class, or of any other object's class; null for the boot loader.",
                "classes() group by loader"),
            Type.OBJECT,
            type -> Ref.orNull(type.loader())),
        PropertyDef.ofClasses(
            new Doc(
                "super",
                "The superclass of a class, or of any other object's class.",
                "select name, super from classes(Activity)"),
            Type.CLASS.in(Vocabulary.OPEN),
            HeapClass::superclass),
        PropertyDef.ofClasses(
            new Doc(
                "merged_with",
                "The names of the classes that R8 merged into a class, as a list. It needs the mapping file.",
                "select name, merged_with from classes(Activity)"),
            Type.listOf(Type.TEXT),
            HeapClass::mergedWith));
  }

  private static PropertyDef measure(Doc doc, ToLongBiFunction<Containers, Integer> measure) {
    return PropertyDef.of(
            doc,
            Type.NUMBER,
            context -> {
              Containers containers = Containers.of(context.snapshot());
              return id -> {
                long count = measure.applyAsLong(containers, id);
                if (count < 0 && !containers.isReadable(id)) {
                  Contents.doubtUnreadable(context, id);
                }
                return knownOrNull(count);
              };
            })
        .onlyFor((snapshot, type) -> Containers.of(snapshot).kindOf(type) != Containers.Kind.NONE);
  }

  private static IntFunction<@Nullable Object> withDominators(
      Context context, IntFunction<@Nullable Object> reader) {
    context.needDominators();
    return reader;
  }

  private static Vector retained(Snapshot snapshot, int[] ids) {
    long[] sizes = snapshot.dominators().retained(ids);

    for (int row = 0; row < ids.length; row++) {
      sizes[row] = sizes[row] != 0 ? sizes[row] : snapshot.retained(ids[row]);
    }
    return new LongVector(sizes);
  }

  private static List<String> kindsOf(List<Root> roots) {
    // Nearly every object is no root, and a stream for each would take most of a scan's time.
    return roots.isEmpty()
        ? List.of()
        : roots.stream()
            .filter(Root::recorded)
            .map(Root::kind)
            .distinct()
            .sorted()
            .map(Enum::name)
            .toList();
  }

  private static @Nullable Long length(Context context, int id) {
    Snapshot snapshot = context.snapshot();
    boolean array = snapshot.objects().classOf(id).isArray();
    if (array && !snapshot.objects().hasKnownLength(id)) {
      context.values().doubtLostContent(id);
      return null;
    }
    int length = array ? snapshot.objects().length(id) : snapshot.texts().stringLength(id);
    if (length < 0 && snapshot.texts().isTextLost(id)) {
      context.values().doubtLostContent(id);
    }
    return knownOrNull(length);
  }

  private static @Nullable Long depth(PathTree tree, int id) {
    int position = tree.positionOf(id);
    return position == PathForest.NONE ? null : Long.valueOf(tree.forest().length(position));
  }

  private static String displayName(Context context, int id) {
    Snapshot snapshot = context.snapshot();
    String text = context.values().textOf(id, 256);
    return snapshot.objects().describe(id) + (text == null ? "" : " " + text);
  }

  private static @Nullable Long knownOrNull(long count) {
    return count < 0 ? null : Long.valueOf(count);
  }
}
