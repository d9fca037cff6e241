package dev.heapql.query.builtin.sources;

import dev.heapql.analysis.paths.Neighbours;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.References;
import dev.heapql.query.builtin.functions.OqlNames;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.exec.scan.ObjectScan;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.ir.Term;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The built-ins of OQL that differ from their nearest kin in HeapQL. */
public final class OqlBuiltins {
  /** What MAT calls a NamedReference. */
  private record NamedReference(String name, int object) {}

  private OqlBuiltins() {}

  public static List<SourceDef> sources() {
    return List.of(
        SourceDef.ofObjects(
            new Doc(
                "inbounds(set)",
                "As in MAT: `referrers`, and the instances of any class in the set.",
                "inbounds(Order.class) limit 3"),
            OqlBuiltins::inbounds),
        SourceDef.ofObjects(
            new Doc(
                "outbounds(set)",
                "As in MAT: the classes of the objects in a set, and then their `referents`.",
                "outbounds(Order limit 1)"),
            OqlBuiltins::outbounds),
        SourceDef.of(
            new Doc(
                "outbound_references(set)",
                "MAT's `@outboundReferences`: each object's reference to its class, and then its others.",
                "outbound_references(Order limit 1)"),
            RowType.of(NamedReference.class)
                .column("name", Type.TEXT, NamedReference::name)
                .object("object", NamedReference::object)
                .build()
                .withAttributes(),
            OqlBuiltins::outboundReferences));
  }

  public static List<FunctionDef> functions() {
    return List.of(
        new FunctionDef(
            new Doc(
                "toString(value)",
                "As in MAT: an object's `text`, or the value of a URL, URI, File, atomic or `ThreadGroup`. It is `\"null\"` for null, and empty for other objects.",
                "select toString(s) from strings() s limit 3"),
            arguments -> {
              Term value = arguments.value(0);
              OqlNames texts = new OqlNames(arguments.context());
              return value.converted(Type.TEXT, given -> texts.of(given[0]));
            }));
  }

  private static RowSource inbounds(Arguments arguments) {
    Snapshot snapshot = arguments.snapshot();
    HeapObjects objects = snapshot.objects();
    Function<Operands, NodeSet> set = arguments.objects(0);
    Neighbours neighbours = Neighbours.of(snapshot);
    return operands -> {
      NodeSet targets = set.apply(operands);
      NodeSet sources = neighbours.referrers(targets);
      for (int target : targets.toArray()) {
        if (objects.asClass(target) != null) {
          Inbound inbound = snapshot.inbound();
          IntStream.range(inbound.first(target), inbound.end(target))
              .map(inbound::source)
              .filter(source -> source != snapshot.graph().superRoot())
              .forEach(sources::add);
        }
      }
      return ObjectScan.visible(arguments.context(), sources.stream());
    };
  }

  private static RowSource outbounds(Arguments arguments) {
    HeapObjects objects = arguments.context().objects();
    Function<Operands, NodeSet> set = arguments.objects(0);
    Neighbours neighbours = Neighbours.of(arguments.snapshot());
    return operands -> {
      NodeSet sources = set.apply(operands);
      NodeSet classes = new NodeSet(objects.count());
      sources.stream()
          .map(id -> objects.classOf(id).objectId())
          .filter(id -> id != HeapObjects.NONE)
          .forEach(classes::add);
      IntStream others = neighbours.referents(sources).stream().filter(id -> !classes.contains(id));
      return ObjectScan.visible(arguments.context(), IntStream.concat(classes.stream(), others));
    };
  }

  private static RowSource outboundReferences(Arguments arguments) {
    HeapObjects objects = arguments.context().objects();
    Function<Operands, NodeSet> set = arguments.objects(0);
    Neighbours neighbours = Neighbours.of(arguments.snapshot());
    return operands ->
        Rows.<Ref, NamedReference>flatMap(
            Rows.objects(set.apply(operands)),
            source -> {
              List<NamedReference> references = new ArrayList<>();
              references.add(
                  new NamedReference("<class>", objects.classOf(source.id()).objectId()));
              for (Link link : neighbours.links(source.id(), null)) {
                String name = link.slot() == References.LOADER ? "<classloader>" : link.label();
                references.add(new NamedReference(name, link.target()));
              }
              return references;
            });
  }
}
