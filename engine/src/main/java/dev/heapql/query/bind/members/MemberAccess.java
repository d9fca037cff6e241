package dev.heapql.query.bind.members;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.ir.MemberReader;
import dev.heapql.query.ir.PropertyCall;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.ConstantVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one name from objects of any class, by a getter for each class. */
final class MemberAccess implements MemberReader {
  /** For fewer objects, fetching their records ahead costs more than it saves. */
  private static final int LEAST_ROWS_READ_AHEAD = 16;

  private final HeapObjects objects;
  private final PerClass<Getter> getters;
  private final @Nullable Function<HeapClass, @Nullable Object> ofClass;
  private final AbsentMember absence;
  private final Meaning meaning;

  /**
   * What is known of the name before any row is read.
   *
   * @param builtIn what reads it from every owner, if it can only be that built-in property
   */
  record Meaning(
      String name,
      boolean mayBeDefined,
      boolean isField,
      boolean isTotal,
      @Nullable Getter builtIn) {}

  MemberAccess(
      HeapObjects objects,
      PerClass<Getter> getters,
      @Nullable Function<HeapClass, @Nullable Object> ofClass,
      AbsentMember absence,
      Meaning meaning) {
    this.objects = objects;
    this.getters = getters;
    this.ofClass = ofClass;
    this.absence = absence;
    this.meaning = meaning;
  }

  @Override
  public boolean mayBeDefined() {
    return meaning.mayBeDefined();
  }

  @Override
  public boolean isTotal() {
    return meaning.isTotal();
  }

  @Override
  public boolean isField() {
    return meaning.isField();
  }

  @Override
  public String builtIn() {
    return meaning.builtIn() == null ? "" : meaning.name();
  }

  @Override
  public @Nullable Object read(@Nullable Object owner, @Nullable PropertyCall caller) {
    if (ofClass != null && owner instanceof HeapClass type) {
      return ofClass.apply(type);
    }
    int id = Values.id(owner);
    return id == HeapObjects.NONE ? absence.readFromPlain(owner) : getterOf(id).get(id, caller);
  }

  @Override
  public Vector read(Vector owners, @Nullable PropertyCall caller) {
    int[] ids = CodedVector.idsIn(owners);
    if (ids == null) {
      return owners.map(owner -> read(owner, caller));
    }
    if (owners.isKnownToHaveNoNull()) {
      return readAll(ids, caller);
    }
    int[] present = RowNumbers.where(ids.length, row -> ids[row] != HeapObjects.NONE);
    return present.length == 0
        ? new ConstantVector(null, ids.length)
        : readAll(RowNumbers.pick(ids, present), caller)
            .gather(RowNumbers.inverse(present, ids.length));
  }

  private Vector readAll(int[] ids, @Nullable PropertyCall caller) {
    // Finding a class's getter also tells that the name was there to be read.
    Getter first = getterOf(ids[0]);
    if (meaning.builtIn() != null) {
      for (int row = 1; row < ids.length && !absence.isOnAny(); row++) {
        Getter unused = getterOf(ids[row]);
      }
      return meaning.builtIn().getAll(ids, caller);
    }
    int[] classes = objects.classIndexes(ids);
    if (ids.length >= LEAST_ROWS_READ_AHEAD) {
      objects.prefetcher().prefetch(ids);
    }
    RowGroups byClass = RowGroups.of(CodedVector.ofObjects(classes));
    if (byClass.count() == 1) {
      return first.getAll(ids, caller);
    }
    return meaning.mayBeDefined()
        ? readClassByClass(ids, byClass, caller)
        : Vector.compute(ids.length, row -> getterOf(ids[row]).get(ids[row], caller));
  }

  /** A definition is evaluated far faster for many objects at once than for each alone. */
  private Vector readClassByClass(int[] ids, RowGroups byClass, @Nullable PropertyCall caller) {
    @Nullable Object[] values = new Object[ids.length];
    for (int[] rows : byClass.rowsOfEach()) {
      Vector ofClassRows = getterOf(ids[rows[0]]).getAll(RowNumbers.pick(ids, rows), caller);
      for (int i = 0; i < rows.length; i++) {
        values[rows[i]] = ofClassRows.get(i);
      }
    }
    return Vector.of(values);
  }

  private Getter getterOf(int id) {
    return getters.of(objects.classOf(id));
  }
}
