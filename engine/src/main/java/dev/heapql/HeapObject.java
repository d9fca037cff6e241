package dev.heapql;

import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An instance, array or class in a dump. Two are equal when they are the same object. */
public interface HeapObject {
  /** The object's address in the dumped VM. */
  long address();

  /** The name of the object's class, as in source code: {@code java.util.HashMap$Node[]}. */
  String className();

  /** The shallow size: the bytes that the object itself takes. */
  long shallowSize();

  /**
   * The retained size: the bytes that would be freed with it. The first call builds the dominator
   * tree.
   */
  long retainedSize();

  /**
   * What the object is compared as, or null if it goes by identity, is a record or is empty.
   *
   * <p>That is the Java value of a String or box, and the name of an enum constant or class. A big
   * number, a UUID and a class of {@code java.time} give an equal object; the old dates give their
   * counterpart in {@code java.time}; an atomic or an Optional gives the value in it; a URI, a path
   * and the like give their text. For other classes, {@code define value on} decides.
   */
  @Nullable Object value();

  /** The names of an instance's fields, own ones first, or of a class's statics. */
  List<String> fieldNames();

  /**
   * Reads what {@code x.name} reads in a query: a field, a definition, or a built-in property,
   * which {@code @name} always means. Values are as {@link Row#get(int)} gives them.
   *
   * @throws HeapQlException if this object has no such name
   */
  @Nullable Object get(String name);

  /** Whether {@link #get} knows the name. */
  boolean has(String name);

  /** Whether {@link #elements} gives something. Asking raises no doubt. */
  boolean hasElements();

  /** Whether {@link #entries} gives something. Asking raises no doubt. */
  boolean hasEntries();

  /**
   * The content of an array, list, set or queue, read lazily. Nothing for other objects, nor for
   * one that cannot be read, which raises a {@linkplain Session#propertyDoubts doubt}.
   */
  Optional<Iterable<@Nullable Object>> elements();

  /**
   * The content of a map, read lazily. Nothing for other objects, nor for a map that cannot be
   * read, which raises a {@linkplain Session#propertyDoubts doubt}.
   */
  Optional<Iterable<Map.Entry<@Nullable Object, @Nullable Object>>> entries();

  /**
   * The entry of a map that has a key, as {@code map[key]} finds it in a query. The key may be
   * anything that a query takes as a parameter.
   */
  Optional<Map.Entry<@Nullable Object, @Nullable Object>> entry(@Nullable Object key);

  /** What {@code json(x, depth)} gives in a query. The depth is from 1 to 100. */
  String toJson(int depth);

  /**
   * The bytes of a primitive array, most significant first; or the text of a String, builder or
   * char array, in UTF-8. Nothing for other objects, nor if the dump lacks the content.
   */
  Optional<InputStream> bytes();

  /** Whether the object stands for a class, whose name is then its {@link #value()}. */
  default boolean isClass() {
    return className().equals("java.lang.Class") && value() != null;
  }

  /**
   * The object's class and address, as in {@code java.lang.String@0x7ff1c2d0}, and never its
   * contents. A class is given by name: {@code class java.lang.String}.
   */
  default String identity() {
    return isClass() ? "class " + value() : className() + "@0x" + Long.toHexString(address());
  }

  /**
   * The text of a value, record or exception, or of a class with a rule; else {@code class@0x…}.
   */
  @Override
  String toString();
}
