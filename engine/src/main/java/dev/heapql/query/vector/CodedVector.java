package dev.heapql.query.vector;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Values that an int stands for: objects, classes, the names of fields. */
public final class CodedVector extends Vector {
  /** The code of null, which is also the id of no object. */
  public static final int NULL = HeapObjects.NONE;

  private final int[] codes;
  private final Dictionary dictionary;
  private final boolean isWithoutNulls;

  public CodedVector(int[] codes, Dictionary dictionary) {
    this(codes, dictionary, false);
  }

  private CodedVector(int[] codes, Dictionary dictionary, boolean isWithoutNulls) {
    this.isWithoutNulls = isWithoutNulls;
    this.codes = codes;
    this.dictionary = dictionary;
  }

  public static CodedVector ofObjects(int[] ids) {
    return new CodedVector(ids, Dictionary.OBJECTS);
  }

  /** For the ids of a scan, none of which is {@link #NULL}. */
  public static CodedVector ofPresentObjects(int[] ids) {
    return new CodedVector(ids, Dictionary.OBJECTS, true);
  }

  /** The ids in a vector, if it is represented by ids. The caller must not change them. */
  public static int @Nullable [] idsIn(Vector vector) {
    return vector instanceof CodedVector coded && coded.dictionary == Dictionary.OBJECTS
        ? coded.codes
        : null;
  }

  /** The same, or new ones for any other vector of nothing but objects and nulls. */
  public static int @Nullable [] idsOf(Vector vector) {
    int[] ids = idsIn(vector);
    if (ids != null) {
      return ids;
    }
    ids = new int[vector.size()];
    for (int row = 0; row < ids.length; row++) {
      Object value = vector.get(row);
      if (value != null && !(value instanceof Ref)) {
        return null;
      }
      ids[row] = value instanceof Ref ref ? ref.id() : NULL;
    }
    return ids;
  }

  static CodedVector unboxing(@Nullable Object[] refs) {
    int[] ids = new int[refs.length];
    for (int row = 0; row < refs.length; row++) {
      ids[row] = refs[row] instanceof Ref ref ? ref.id() : NULL;
    }
    return ofObjects(ids);
  }

  /** The caller must not change them. */
  public int[] codes() {
    return codes;
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  /** Whether the codes stand for a few known values, such as classes, which many rows share. */
  public boolean hasFixedDictionary() {
    return dictionary != Dictionary.OBJECTS && !dictionary.isDeferred();
  }

  @Override
  public int size() {
    return codes.length;
  }

  @Override
  public boolean isNull(int row) {
    return codes[row] == NULL || (dictionary.isDeferred() && get(row) == null);
  }

  @Override
  public @Nullable Object get(int row) {
    return codes[row] == NULL ? null : dictionary.valueOf(codes[row]);
  }

  @Override
  public Vector gather(int[] rows) {
    int[] gathered = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      gathered[i] = rows[i] == NO_ROW ? NULL : codes[rows[i]];
    }
    return new CodedVector(gathered, dictionary);
  }

  @Override
  public Vector materialized() {
    return dictionary.isDeferred() ? generate(size(), this::get) : this;
  }

  /** Classes and names repeat, so the function is applied once for each code. */
  @Override
  public Vector map(Function<Object, @Nullable Object> function) {
    if (!hasFixedDictionary() || size() < 2) {
      return super.map(function);
    }
    RowGroups groups = RowGroups.of(this);
    int[] firstRows = groups.firstRows();
    Vector results =
        generate(
            firstRows.length,
            group ->
                isNull(firstRows[group])
                    ? null
                    : function.apply(requireNonNull(get(firstRows[group]))));
    return results.gather(groups.groupOfRow());
  }

  @Override
  public boolean isKnownToHaveNoNull() {
    if (isWithoutNulls || dictionary.isDeferred()) {
      return isWithoutNulls;
    }
    int allBits = 0;
    for (int code : codes) {
      allBits |= code;
    }
    return allBits >= 0;
  }
}
