package dev.heapql.hprof.perfetto;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The types of a graph, and its interned names. They may come anywhere, and the names come last, so
 * they take a pass of their own.
 */
final class GraphSchema implements GraphPackets.Visitor {
  private static final int IID = 1;
  private static final int STRING = 2;

  private final Long2ObjectMap<GraphType> types = new Long2ObjectLinkedOpenHashMap<>();
  private final Long2ObjectMap<GraphField> fields = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<String> locations = new Long2ObjectOpenHashMap<>();
  private final LongSet missingFields = new LongOpenHashSet();

  /** Those that only a class object tells of. */
  private final List<GraphType> undeclared = new ArrayList<>();

  @Override
  public void visit(int field, ProtoReader entry) throws IOException {
    switch (field) {
      case GraphPackets.TYPES -> addType(GraphType.read(entry));
      case GraphPackets.FIELD_NAMES -> intern(entry, fields, GraphField::parse);
      default -> intern(entry, locations, Function.identity());
    }
  }

  /** A nameless one stands in for a type that the graph lacks. */
  GraphType type(long id) {
    GraphType type = types.get(id);
    if (type == null) {
      type = new GraphType();
      types.put(id, type);
    }
    return type;
  }

  GraphType addUndeclared(String name) {
    GraphType type = new GraphType(name);
    undeclared.add(type);
    return type;
  }

  /** The types that are classes, and so not those of class objects, in the graph's order. */
  List<GraphType> classes() {
    List<GraphType> classes = new ArrayList<>(types.values());
    classes.removeIf(GraphType::isOfClassObject);
    classes.addAll(undeclared);
    return classes;
  }

  /** ART gives the id 0 to a reference for which it finds no field. */
  GraphField field(long id) {
    GraphField field = fields.get(id);
    if (field == null && id != 0) {
      missingFields.add(id);
    }
    return field == null || field.name().isEmpty()
        ? new GraphField("", "unnamed_" + Long.toHexString(id))
        : field;
  }

  /** How many of the fields that were asked for have no name. */
  int missingFields() {
    return missingFields.size();
  }

  /** The file that a class was loaded from, or nothing. */
  String locationOf(GraphType type) {
    return locations.getOrDefault(type.locationId, "");
  }

  private void addType(GraphType type) {
    types.putIfAbsent(type.id, type);
  }

  private static <T> void intern(
      ProtoReader entry, Long2ObjectMap<T> table, Function<String, T> parse) throws IOException {
    long id = 0;
    String text = "";
    while (entry.next()) {
      switch (entry.field()) {
        case IID -> id = entry.varint();
        case STRING -> text = entry.string();
        default -> {}
      }
    }
    table.put(id, parse.apply(text));
  }
}
