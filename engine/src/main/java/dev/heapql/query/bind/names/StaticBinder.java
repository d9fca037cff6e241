package dev.heapql.query.bind.names;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.Names;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.members.FieldNames;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.Lazy;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds what follows the name of a class: a static's value, or a field as a set of references. */
public final class StaticBinder {
  private final Binder binder;
  private final Context context;

  public StaticBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  Bound member(ClassPattern owner, Expr.Member member) {
    String name = member.name();
    List<Field> statics = statics(owner, name);
    if (!statics.isEmpty()) {
      return valuesOf(ofLiveCopies(statics), member.span());
    }
    Coercions coercions = new Coercions(binder);
    if (name.equals("class")) {
      return coercions.value(owner, member.owner().span());
    }
    if (name.startsWith("@")
        || (binder.compilation.catalog.properties().find(name) != null
            && !hasInstanceField(owner, name))) {
      Optional<Term> property =
          binder.compilation.members.find(coercions.value(owner, member.owner().span()), name);
      if (property.isPresent()) {
        return property.get();
      }
    }
    if (hasInstanceField(owner, name)) {
      throw new QueryError(
          ErrorCode.UNKNOWN_FIELD,
          member.nameSpan(),
          "'" + name + "' is a field of each " + owner.name() + ", not a static",
          "Give the source an alias: select x."
              + name
              + " from "
              + member.owner().span().text()
              + " x. Class.field names a reference only in via, avoiding and freed.");
    }
    String nested = binder.compilation.classes.nearMatches(owner.name() + "$" + name);
    String hint = NearMatches.hint(name, staticNames(owner));
    throw new UnknownName(
        ErrorCode.UNKNOWN_FIELD,
        member.nameSpan(),
        owner.name() + " has no static field or nested class '" + name + "'",
        hint.isEmpty() ? nested : hint);
  }

  /** The edges that {@code Class.field} means, or nothing if the expression is not of that form. */
  public Optional<Supplier<NodeSet>> references(Expr expr) {
    DottedNameBinder names = new DottedNameBinder(binder);
    if (!(expr instanceof Expr.Member member)
        || member.name().equals("*")
        || member.name().equals("class")) {
      return Optional.empty();
    }
    String dotted = member.dottedName();
    if (dotted != null
        && (!names.startsWithClass(member)
            || !names.hasClassPrefix(member.owner())
            || binder.compilation.classes.find(dotted, member.span()).isPresent())) {
      return Optional.empty();
    }
    if (dotted == null || !(binder.bind(member.owner()) instanceof ClassPattern owner)) {
      return Optional.empty();
    }
    List<Field> fields = new ArrayList<>(statics(owner, member.name()));
    owner.withSubclasses().list().stream()
        .map(type -> FieldNames.find(type, member.name()))
        .filter(Objects::nonNull)
        .forEach(fields::add);
    if (fields.isEmpty()) {
      List<String> known =
          owner.named().list().stream()
              .flatMap(type -> Stream.concat(type.statics().stream(), type.fields().stream()))
              .map(Field::name)
              .toList();
      throw new UnknownName(
          ErrorCode.UNKNOWN_FIELD,
          member.nameSpan(),
          owner.name() + " has no field '" + member.name() + "'",
          NearMatches.hint(member.name(), known));
    }
    if (fields.stream().noneMatch(field -> field.type() == BasicType.OBJECT)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          member.nameSpan(),
          "'" + member.name() + "' holds a primitive, not a reference");
    }
    return Optional.of(new Lazy<>(() -> edgesOf(owner, fields)));
  }

  static List<String> staticNames(ClassPattern pattern) {
    return pattern.named().list().stream()
        .flatMap(type -> type.statics().stream())
        .filter(field -> !isOfMergedClass(field, pattern))
        .map(Field::name)
        .filter(name -> !name.startsWith("<"))
        .distinct()
        .toList();
  }

  private NodeSet edgesOf(ClassPattern owner, List<Field> fields) {
    Snapshot snapshot = context.snapshot();
    Set<HeapClass> declaring = fields.stream().map(Field::owner).collect(Collectors.toSet());
    Set<String> names = fields.stream().map(Field::name).collect(Collectors.toSet());
    Set<HeapClass> withStatic =
        fields.stream().filter(Field::isStatic).map(Field::owner).collect(Collectors.toSet());
    ClassSet holders =
        snapshot
            .classes()
            .where(type -> owner.withSubclasses().contains(type) || withStatic.contains(type));
    NodeSet edges = new NodeSet(snapshot.graph().edgeCount());
    snapshot
        .links()
        .addEdges(
            snapshot.objects(),
            holders,
            field -> declaring.contains(field.owner()) && names.contains(field.name()),
            edges);
    return edges;
  }

  /** A dump taken without a collection also has the copies whose loaders are garbage. */
  private List<Field> ofLiveCopies(List<Field> statics) {
    if (statics.size() == 1) {
      return statics;
    }
    IntPredicate visible = context.visible();
    List<Field> live =
        statics.stream().filter(field -> visible.test(field.owner().objectId())).toList();
    return live.isEmpty() ? statics : live;
  }

  /** One static is a value. Those of several loaders' copies are a set. */
  private Bound valuesOf(List<Field> statics, Span span) {
    HeapObjects objects = context.objects();
    List<Object> values =
        statics.stream()
            .map(field -> context.values().fieldOf(HeapObjects.NONE, field))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    List<HeapClass> classes =
        values.stream()
            .filter(Ref.class::isInstance)
            .map(value -> objects.classOf(Values.id(value)))
            .toList();
    BasicType declared = statics.get(0).type();
    Type type =
        declared == BasicType.OBJECT
            ? Type.value(Candidates.of(classes))
            : Type.ofDeclared(declared);
    if (values.size() <= 1) {
      return Term.constant(type, values.isEmpty() ? null : values.get(0));
    }
    Type rows = declared == BasicType.OBJECT ? Type.object(type.candidates()) : type;
    return Relation.ofList(RowType.objects(rows), span.text(), values).asList();
  }

  /** The static of each copy of the class, wherever R8 has put it. */
  private List<Field> statics(ClassPattern owner, String name) {
    List<Field> inPlace =
        owner.named().list().stream()
            .flatMap(
                type ->
                    type.lineage().stream()
                        .flatMap(ancestor -> ancestor.statics().stream())
                        .filter(
                            field -> field.name().equals(name) && !isOfMergedClass(field, owner))
                        .limit(1))
            .toList();
    if (!inPlace.isEmpty() || context.snapshot().options().names().equals(Names.AS_DUMPED)) {
      return inPlace;
    }
    return context.snapshot().classes().recorded().stream()
        .flatMap(type -> type.statics().stream())
        .filter(field -> field.name().equals(name) && field.sourceClass().equals(owner.name()))
        .toList();
  }

  /** Whether a static shares a class of the dump with the named one, and is another's in source. */
  private static boolean isOfMergedClass(Field field, ClassPattern owner) {
    HeapClass host = field.owner();
    return !field.sourceClass().equals(owner.name())
        && (host.name().equals(owner.name()) || host.mergedWith().contains(owner.name()));
  }

  /** The static of a class, or else of the nearest superclass that has one. */
  public static @Nullable Field inherited(HeapClass type, String name) {
    return type.lineage().stream()
        .map(ancestor -> ancestor.staticField(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static boolean hasInstanceField(ClassPattern owner, String name) {
    return owner.named().list().stream().anyMatch(type -> FieldNames.find(type, name) != null);
  }
}
