package dev.heapql.testing;

import dev.heapql.testing.DumpClass.Field;
import java.util.HashMap;
import java.util.Map;

/** An instance in a dump under construction. Its fields can be set at any time. */
public final class DumpInstance extends DumpObject {
  private static final int INSTANCE_DUMP = 0x21;

  private final DumpClass type;
  private final Map<Field, Object> values = new HashMap<>();

  DumpInstance(DumpBuilder dump, DumpClass type, long address) {
    super(dump, address);
    this.type = type;
    if (dump.vm.family() == Vm.Family.ART) {
      set("shadow$_klass_", type);
    }
  }

  public DumpClass type() {
    return type;
  }

  /** Sets a field. In a reference field, a Java string, box or primitive array is allocated. */
  public DumpInstance set(String field, Object value) {
    return set(type, field, value);
  }

  /** Sets a field as a superclass sees it, which reaches one that a subclass shadows. */
  public DumpInstance set(DumpClass owner, String field, Object value) {
    return set(owner.field(field), value);
  }

  DumpInstance set(Field field, Object value) {
    values.put(field, dump.storable(field.type(), value));
    return this;
  }

  /** The object in a reference field, or null. */
  public DumpObject get(String field) {
    return (DumpObject) values.get(type.field(field));
  }

  @Override
  void write(RecordBytes out) {
    out.u1(INSTANCE_DUMP).id(address()).u4(allocationTrace).id(type.address());
    out.u4(type.fieldBytes(dump.vm.idBytes()));
    type.allFields().forEach(field -> out.value(field.type(), values.get(field)));
  }
}
