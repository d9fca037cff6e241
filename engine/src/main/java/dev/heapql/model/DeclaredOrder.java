package dev.heapql.model;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Lists fields in the order of the source code, whichever order the VM dumped them in. */
public final class DeclaredOrder {
  private DeclaredOrder() {}

  /** A class's instance fields, without the two of Android's Object, which are the VM's header. */
  public static List<Field> fieldsOf(HeapClass type, Snapshot snapshot) {
    List<Field> fields = new ArrayList<>(type.fields());
    fields.removeIf(field -> field.owner().name().equals("java.lang.Object"));
    if (listsFieldsBackwards(snapshot)) {
      List<HeapClass> lineage = type.lineage();
      Collections.reverse(fields);
      fields.sort(Comparator.comparingInt(field -> lineage.indexOf(field.owner())));
    }
    return fields;
  }

  /** HotSpot did before Java 21. String shows it, since it has always declared its value first. */
  private static boolean listsFieldsBackwards(Snapshot snapshot) {
    return !snapshot.vm().isAndroid()
        && snapshot.classes().named("java.lang.String").stream()
            .map(HeapClass::declared)
            .anyMatch(own -> own.size() > 1 && own.get(own.size() - 1).name().equals("value"));
  }
}
