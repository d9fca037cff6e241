package dev.heapql.examples.sample;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shark.HprofRecord;
import shark.PrimitiveType;
import shark.ValueHolder;

/** An object of the invented heap. */
sealed interface SampleObject {
  long id();

  /** A field, whose {@code primitive} type is null if it holds a reference. */
  record Field(String name, @Nullable PrimitiveType primitive) {
    static Field parse(String declaration) {
      int space = declaration.indexOf(' ');
      return space < 0
          ? new Field(declaration, null)
          : new Field(
              declaration.substring(space + 1),
              PrimitiveType.valueOf(declaration.substring(0, space).toUpperCase(Locale.ROOT)));
    }

    int bytes() {
      return primitive == null ? Integer.BYTES : primitive.getByteSize();
    }

    int hprofType() {
      return primitive == null ? PrimitiveType.REFERENCE_HPROF_TYPE : primitive.getHprofType();
    }

    /** A value as this field holds it. Null stands for the type's zero. */
    ValueHolder hold(@Nullable Object value) {
      if (primitive == null) {
        return new ValueHolder.ReferenceHolder(value == null ? 0 : ((SampleObject) value).id());
      }
      Number number = value instanceof Number given ? given : 0;
      return switch (primitive) {
        case BOOLEAN -> new ValueHolder.BooleanHolder(Objects.equals(value, true));
        case INT -> new ValueHolder.IntHolder(number.intValue());
        case LONG -> new ValueHolder.LongHolder(number.longValue());
        case FLOAT -> new ValueHolder.FloatHolder(number.floatValue());
        default -> throw new IllegalArgumentException("the sample has no field of " + primitive);
      };
    }
  }

  /** A class. */
  record ClassNode(
      long id,
      String name,
      @Nullable ClassNode superclass,
      List<Field> fields,
      Map<Field, Object> statics)
      implements SampleObject {

    /** Its own fields and then the inherited ones, as an instance's record lists them. */
    Stream<Field> allFields() {
      return Stream.concat(
          fields.stream(), superclass == null ? Stream.empty() : superclass.allFields());
    }

    int instanceBytes() {
      return allFields().mapToInt(Field::bytes).sum();
    }

    boolean belongsToApp() {
      return name.startsWith("com.example.") || name.startsWith("leakcanary.");
    }

    ClassNode set(String field, SampleObject value) {
      statics.put(new Field(field, null), value);
      return this;
    }
  }

  /** An instance. Fields that were never set are zero or null. */
  final class Instance implements SampleObject {
    final ClassNode type;
    final Map<String, Object> values = new HashMap<>();
    private final long id;

    Instance(long id, ClassNode type) {
      this.id = id;
      this.type = type;
      set("shadow$_klass_", type);
    }

    @Override
    public long id() {
      return id;
    }

    /** Sets a field to a node, a number or a boolean. */
    Instance set(String field, @Nullable Object value) {
      if (type.allFields().noneMatch(declared -> declared.name().equals(field))) {
        throw new IllegalArgumentException(type.name() + " has no field " + field);
      }
      values.compute(field, (name, old) -> value);
      return this;
    }

    Instance get(String field) {
      return (Instance) requireNonNull(values.get(field), field);
    }
  }

  /** An array, which never changes once made, and so is kept as the record to write. */
  record Array(long id, HprofRecord record) implements SampleObject {}
}
