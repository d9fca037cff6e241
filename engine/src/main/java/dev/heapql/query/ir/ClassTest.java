package dev.heapql.query.ir;

import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test that holds just for the objects of some classes, or for those classes themselves. A scan
 * can do it by leaving the other classes out.
 *
 * @param ofClass whether the operand is a class, and not an object
 */
public record ClassTest(ClassSet classes, boolean ofClass, HeapObjects objects)
    implements ScalarFunction {
  @Override
  public Object apply(@Nullable Object[] arguments) {
    return holds(arguments[0]);
  }

  @Override
  public Vector apply(List<Vector> arguments, int rows) {
    Vector values = arguments.get(0);
    int[] ids = ofClass ? null : CodedVector.idsIn(values);
    boolean[] holds = new boolean[rows];
    for (int row = 0; row < rows; row++) {
      holds[row] = ids != null ? isInstance(ids[row]) : holds(values.get(row));
    }
    return new BooleanVector(holds);
  }

  private boolean holds(@Nullable Object value) {
    if (!ofClass) {
      return isInstance(Values.id(value));
    }
    Object asClass = value instanceof Ref ref ? objects.asClass(ref.id()) : value;
    return asClass instanceof HeapClass type && classes.contains(type);
  }

  private boolean isInstance(int id) {
    return id != HeapObjects.NONE && classes.contains(objects.classIndex(id));
  }

  @Override
  public boolean mayFail() {
    return false;
  }
}
