package dev.heapql;

import dev.heapql.model.collections.Containers.Kind;
import dev.heapql.model.collections.CustomLayout;
import dev.heapql.model.collections.CustomLayout.Shape;
import java.util.List;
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
  final CustomLayout declared;

  private ContainerLayout(
      String className,
      Kind kind,
      Shape shape,
      CustomLayout.@Nullable Node node,
      String... fields) {
    this.declared = new CustomLayout(className, kind, shape, List.of(fields), node);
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
      return new ContainerLayout(className, kind, Shape.ARRAY, null, array, size);
    }

    /** In a circular buffer, from the index in {@code head}. */
    public ContainerLayout inRing(String array, String head, String size) {
      return new ContainerLayout(className, kind, Shape.RING, null, array, head, size);
    }

    /** In the slots of an array that are neither null nor 0. */
    public ContainerLayout inHashTable(String array, String size) {
      return new ContainerLayout(className, kind, Shape.OPEN_ADDRESSING, null, array, array, size);
    }

    /** In linked nodes, from {@code first}. The last two fields are those of the node's class. */
    public ContainerLayout inChain(
        String first, String size, String nodeClass, String next, String element) {
      CustomLayout.Node node = new CustomLayout.Node(nodeClass, next, "", element);
      return new ContainerLayout(className, kind, Shape.CHAIN, node, first, size);
    }

    /** In another list, set or queue. */
    public ContainerLayout wrapping(String collection) {
      return new ContainerLayout(className, kind, Shape.WRAPPER, null, collection);
    }

    /** As the keys of a map. */
    public ContainerLayout asKeysOf(String map) {
      return new ContainerLayout(className, kind, Shape.KEYS, null, map);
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
      return new ContainerLayout(
          className, Kind.MAP, Shape.PARALLEL_ARRAYS, null, keys, values, size);
    }

    /**
     * In two arrays with vacant slots. A slot is vacant if its key is null or 0; but where only the
     * values are objects, if its value is null.
     */
    public ContainerLayout inHashTable(String keys, String values, String size) {
      return new ContainerLayout(
          className, Kind.MAP, Shape.OPEN_ADDRESSING, null, keys, values, size);
    }

    /** In an array of chains. The last three fields are those of the node's class. */
    public ContainerLayout inBuckets(
        String table, String size, String nodeClass, String next, String key, String value) {
      CustomLayout.Node node = new CustomLayout.Node(nodeClass, next, key, value);
      return new ContainerLayout(className, Kind.MAP, Shape.BUCKETS, node, table, size);
    }

    /** In another map. */
    public ContainerLayout wrapping(String map) {
      return new ContainerLayout(className, Kind.MAP, Shape.WRAPPER, null, map);
    }
  }
}
