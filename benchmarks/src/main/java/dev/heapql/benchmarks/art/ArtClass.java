package dev.heapql.benchmarks.art;

import dev.heapql.benchmarks.art.Dumped.ClassObject;
import dev.heapql.benchmarks.art.Dumped.Field;
import dev.heapql.benchmarks.art.Dumped.Instance;
import dev.heapql.benchmarks.art.Dumped.Static;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A class of the JVM, as ART would name it and lay it out. */
final class ArtClass {
  static final int HEADER_BYTES = 8;

  /** The header, {@code count} and {@code hash}. The characters follow. */
  static final int STRING_BYTES = 16;

  static final Field CLASS_SIZE = new Field("$class$classSize", FieldType.INT);

  /** About what a class object takes in ART before its static fields. */
  private static final int CLASS_BYTES = 216;

  private static final String STRING = "java.lang.String";

  /** ART declares the header as fields, and makes up {@code value} to show a String's content. */
  private static final Map<String, List<Field>> OWN_FIELDS =
      Map.of(
          "java.lang.Object",
          List.of(
              new Field("shadow$_klass_", FieldType.REFERENCE),
              new Field("shadow$_monitor_", FieldType.INT)),
          STRING,
          List.of(
              new Field("count", FieldType.INT),
              new Field("hash", FieldType.INT),
              new Field("value", FieldType.REFERENCE)));

  private static final Map<String, String> ANDROID_NAMES =
      Map.ofEntries(
          Map.entry(Build.class.getName(), "android.os.Build"),
          Map.entry(Build.VERSION.class.getName(), "android.os.Build$VERSION"),
          // ART has no modules, and a reader takes this class for the mark of Java 9's Strings.
          Map.entry("java.lang.Module", "jdk.internal.module.Module"),
          Map.entry(
              "jdk.internal.loader.ClassLoaders$AppClassLoader", "dalvik.system.PathClassLoader"));

  final String name;
  final List<Static> statics;

  /** The instance fields that its record declares. */
  final List<Field> declared;

  /** The fields whose values HotSpot wrote for each instance, inherited ones included. */
  final List<Field> stored = new ArrayList<>();

  /** The size of an instance, before alignment. */
  final int instanceBytes;

  ArtClass(ClassObject type, HotSpotDump dump) {
    String jvmName = sourceName(type.name());
    name = ANDROID_NAMES.getOrDefault(jvmName, jvmName);
    statics = type.statics().stream().map(ArtClass::renamed).toList();
    declared = OWN_FIELDS.getOrDefault(name, type.fields());
    for (ClassObject each = type; each != null; each = dump.classes.get(each.superclass())) {
      stored.addAll(each.fields());
    }
    instanceBytes = name.equals(STRING) ? STRING_BYTES : HEADER_BYTES + bytesOf(stored);
  }

  boolean isString() {
    return name.equals(STRING);
  }

  /** The size of the class object. */
  int classBytes() {
    return CLASS_BYTES + bytesOf(statics.stream().map(Static::field).toList());
  }

  /** Where a field's value lies in {@link Instance#values}. */
  int offsetOf(String field) {
    int offset = 0;
    for (int i = 0; !stored.get(i).name().equals(field); i++) {
      offset += stored.get(i).type().hotSpotBytes();
    }
    return offset;
  }

  private static int bytesOf(List<Field> fields) {
    return fields.stream().mapToInt(field -> field.type().bytes).sum();
  }

  /** ART spells {@code [Ljava/lang/Object;} as {@code java.lang.Object[]}. */
  private static String sourceName(String name) {
    if (!name.startsWith("[")) {
      return name.replace('/', '.');
    }
    String element = name.substring(1);
    return element.length() == 1
        ? FieldType.ofDescriptor(element.charAt(0)).name().toLowerCase(Locale.ROOT) + "[]"
        : sourceName(element.replaceFirst("^L(.*);$", "$1")) + "[]";
  }

  /** What the VM keeps for a class is {@code <name>} in HotSpot, and {@code $class$name} in ART. */
  private static Static renamed(Static given) {
    String name = given.field().name().replaceFirst("<(.*)>", "\\$class\\$$1");
    return new Static(new Field(name, given.field().type()), given.value());
  }
}
