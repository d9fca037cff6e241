package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.classes.Field;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The operands that read a field. */
final class FieldOperands {
  private FieldOperands() {}

  private static @Nullable Object valueOf(int id, Field field, HeapObjects objects) {
    return objects.isHidden(id, field) ? Operand.REMOVED : objects.value(id, field);
  }

  /** A field or a constant of the class that the rule is defined on. */
  record Own(int index) implements Operand {
    @Override
    public @Nullable Object value(RecipeScope scope) {
      return valueOf(scope.owner(), field(scope), scope.objects());
    }

    @Override
    public @Nullable Object find(RecipeScope scope) {
      return scope.rule().ownFields[index] == null ? ABSENT : value(scope);
    }

    private Field field(RecipeScope scope) {
      BoundRule rule = scope.rule();
      Field field = rule.ownFields[index];
      if (field == null) {
        throw Misfit.lacking(rule.type, rule.compiled.ownFields.get(index));
      }
      return field;
    }
  }

  /**
   * A field of another object, whose class may differ from one to the next. That of null is null.
   */
  record Other(Operand owner, int index) implements Operand {
    @Override
    public @Nullable Object value(RecipeScope scope) {
      int id = owner.reference(scope);
      Object value = id == NONE ? null : read(scope, id);
      if (value == ABSENT) {
        String name = scope.rule().compiled.otherFields.get(index);
        throw Misfit.lacking(scope.objects().classOf(id), name);
      }
      return value;
    }

    @Override
    public @Nullable Object find(RecipeScope scope) {
      Object found = owner.find(scope);
      if (found instanceof Ref ref) {
        return read(scope, ref.id());
      }
      return found == null ? null : ABSENT;
    }

    private @Nullable Object read(RecipeScope scope, int id) {
      HeapObjects objects = scope.objects();
      Optional<Field> field = scope.rule().otherFields.get(index).of(objects.classOf(id));
      return field.isPresent() && objects.hasInstanceFields(id)
          ? valueOf(id, field.get(), objects)
          : ABSENT;
    }
  }

  /** Of two fields, the first that is there. */
  record Either(Operand first, Operand second) implements Operand {
    @Override
    public @Nullable Object value(RecipeScope scope) {
      Object found = first.find(scope);
      return found == ABSENT ? second.value(scope) : found;
    }

    @Override
    public @Nullable Object find(RecipeScope scope) {
      Object found = first.find(scope);
      return found == ABSENT ? second.find(scope) : found;
    }
  }
}
