package dev.heapql.hprof.perfetto;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.HprofOutput;
import dev.heapql.hprof.HprofOutput.ClassDump;
import dev.heapql.hprof.HprofOutput.Member;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;

/** Describes linked types as hprof's class records, under their original names. */
final class ClassDumps {
  private static final String CLASS = "java.lang.Class";

  /** ART's hprof shows the fields of a class object as statics with this before their names. */
  private static final String OF_CLASS_OBJECT = "$class$";

  private final GraphSchema schema;
  private final TraceMapping mapping;
  private final IdSpace ids;

  ClassDumps(GraphSchema schema, TraceMapping mapping, IdSpace ids) {
    this.schema = schema;
    this.mapping = mapping;
    this.ids = ids;
  }

  String nameOf(GraphType type) {
    return mapping.className(type.name(), schema.locationOf(type));
  }

  ClassDump withoutObject(GraphType type) {
    return describe(type, 0, List.of());
  }

  /** The object's references become statics, from the first on, as far as they have fields. */
  ClassDump withObject(GraphType type, GraphObject object, long size) {
    int named = Math.min(object.fieldIds.size(), object.targets.size());
    List<Member> statics = new ArrayList<>();
    for (int i = 0; i < Math.min(named, HprofOutput.MOST_FIELDS); i++) {
      String name = staticName(type, object.fieldIds.getLong(i));
      statics.add(new Member(name, BasicType.OBJECT, ids.target(object.targets.getLong(i))));
    }
    return describe(type, size, statics);
  }

  private String staticName(GraphType type, long fieldId) {
    GraphField field = schema.field(fieldId);
    // Class has statics of its own, which only its list of instance fields tells from those.
    boolean isStaticOfClass =
        type.name().equals(CLASS)
            && !type.listedFields.isEmpty()
            && !type.listedFields.contains(fieldId);
    return field.owner().equals(CLASS) && !isStaticOfClass
        ? OF_CLASS_OBJECT + field.name()
        : mapping.fieldName(field, schema.locationOf(type));
  }

  private ClassDump describe(GraphType type, long size, List<Member> statics) {
    List<Member> fields = new ArrayList<>();
    addReferences(type, type.listedFields, fields);
    addReferences(type, type.unlistedFields, fields);
    type.capturedFields.forEach(field -> fields.add(new Member(field.fieldName, field.type, 0)));
    return new ClassDump(
        type.recordId,
        size,
        type.superclass == null ? 0 : type.superclass.recordId,
        ids.target(type.loader),
        type.sizesVary ? 0 : type.objectSize,
        statics,
        fields);
  }

  private void addReferences(GraphType type, LongList fieldIds, List<Member> fields) {
    for (int i = 0; i < fieldIds.size(); i++) {
      String name = mapping.fieldName(schema.field(fieldIds.getLong(i)), schema.locationOf(type));
      fields.add(new Member(name, BasicType.OBJECT, 0));
    }
  }
}
