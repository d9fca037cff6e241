package dev.heapql;

import static java.util.stream.Collectors.joining;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.collections.Containers.Kind;
import dev.heapql.model.collections.LayoutRule;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a collection class keeps its content, by the names of its fields. Its instances, and those
 * of its subclasses, then have a {@code size} and {@code elements} or {@code entries}, and paths
 * through them read as {@code cache["key"]}.
 *
 * <pre>{@code
 * ContainerLayout.list("com.acme.IntStack").inArray("items", "depth")
 * }</pre>
 *
 * <p>Arrays may be of objects or of primitives. If the class lacks a field, the size contradicts
 * the storage, or a wrapped collection is of the wrong kind, the collection is unreadable: its size
 * is null, and reading it raises a doubt.
 */
public final class ContainerLayout {
  final String className;
  final Kind kind;
  private final Expr recipe;
  private final @Nullable Node node;

  /** A class of nodes, its link, and the fields of its key, if it has one, and its value. */
  private record Node(String className, String next, List<String> content) {}

  private ContainerLayout(String className, Kind kind, Expr recipe, @Nullable Node node) {
    this.className = className;
    this.kind = kind;
    this.recipe = recipe;
    this.node = node;
  }

  /** The same as a rule file would say it. */
  List<LayoutRule> rules() {
    Expr body = call(kind.name(), recipe);
    if (node == null) {
      return List.of(LayoutRule.of(className, body, Map.of()));
    }
    List<String> fields = Stream.concat(Stream.of(node.next()), node.content().stream()).toList();
    return List.of(
        LayoutRule.of(className, body, Map.of(node.className(), fields)),
        LayoutRule.of(node.className(), call("part", contentOf(node)), Map.of()));
  }

  private static ContainerLayout ofNodes(
      String className, Kind kind, String recipe, String start, String size, Node node) {
    Expr entries = call("each", ofFields(recipe, start, node.next()), contentOf(node));
    return new ContainerLayout(className, kind, sized(size, entries), node);
  }

  private static Expr contentOf(Node node) {
    String[] fields = node.content().toArray(String[]::new);
    return ofFields(fields.length == 1 ? "items" : "entry", fields);
  }

  private static Expr sized(String size, Expr recipe) {
    return call("sized", field(size), recipe);
  }

  private static Expr ofFields(String recipe, String... fields) {
    return call(recipe, Stream.of(fields).map(ContainerLayout::field).toArray(Expr[]::new));
  }

  private static Expr call(String name, Expr... arguments) {
    Span span =
        spanOf(
            Stream.of(arguments)
                .map(each -> each.span().text())
                .collect(joining(", ", name + "(", ")")));
    return new Expr.Call(name, List.of(arguments), false, span, span);
  }

  private static Expr field(String name) {
    return new Expr.Word(name, spanOf(name));
  }

  private static Span spanOf(String text) {
    return new Span(text, 0, text.length());
  }

  /** Starts the layout of a list, given a name such as {@code com.acme.Outer$Inner}. */
  public static Elements list(String className) {
    return new Elements(className, Kind.LIST);
  }

  /** Starts the layout of a set. */
  public static Elements set(String className) {
    return new Elements(className, Kind.SET);
  }

  /** Starts the layout of a queue. */
  public static Elements queue(String className) {
    return new Elements(className, Kind.QUEUE);
  }

  /** Starts the layout of a map. */
  public static Entries map(String className) {
    return new Entries(className);
  }

  /** The ways in which a list, set or queue may keep its elements. */
  public static final class Elements {
    private final String className;
    private final Kind kind;

    private Elements(String className, Kind kind) {
      this.className = className;
      this.kind = kind;
    }

    /** At the beginning of an array. */
    public ContainerLayout inArray(String array, String size) {
      return storedIn(ofFields("array", array, size));
    }

    /** In a circular buffer, from the index in {@code head}. */
    public ContainerLayout inRing(String array, String head, String size) {
      return storedIn(ofFields("ring", array, head, size));
    }

    /** In the slots of an array that are neither null nor 0. */
    public ContainerLayout inHashTable(String array, String size) {
      return storedIn(sized(size, ofFields("hash_table", array)));
    }

    /** In linked nodes, from {@code first}. The last two fields are those of the node's class. */
    public ContainerLayout inChain(
        String first, String size, String nodeClass, String next, String element) {
      return ofNodes(
          className, kind, "chain", first, size, new Node(nodeClass, next, List.of(element)));
    }

    /** In another list, set or queue. */
    public ContainerLayout wrapping(String collection) {
      return storedIn(field(collection));
    }

    /** As the keys of a map. */
    public ContainerLayout asKeysOf(String map) {
      return storedIn(ofFields("keys", map));
    }

    private ContainerLayout storedIn(Expr recipe) {
      return new ContainerLayout(className, kind, recipe, null);
    }
  }

  /** The ways in which a map may keep its entries. */
  public static final class Entries {
    private final String className;

    private Entries(String className) {
      this.className = className;
    }

    /** At the beginning of two arrays. */
    public ContainerLayout inArrays(String keys, String values, String size) {
      return storedIn(ofFields("arrays", keys, values, size));
    }

    /**
     * In two arrays with vacant slots. A slot is vacant if its key is null or 0; but where only the
     * values are objects, if its value is null.
     */
    public ContainerLayout inHashTable(String keys, String values, String size) {
      return storedIn(sized(size, ofFields("hash_table", keys, values)));
    }

    /** In an array of chains. The last three fields are those of the node's class. */
    public ContainerLayout inBuckets(
        String table, String size, String nodeClass, String next, String key, String value) {
      Node node = new Node(nodeClass, next, List.of(key, value));
      return ofNodes(className, Kind.MAP, "buckets", table, size, node);
    }

    /** In another map. */
    public ContainerLayout wrapping(String map) {
      return storedIn(field(map));
    }

    private ContainerLayout storedIn(Expr recipe) {
      return new ContainerLayout(className, Kind.MAP, recipe, null);
    }
  }
}
