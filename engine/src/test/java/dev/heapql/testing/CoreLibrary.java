package dev.heapql.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The platform's classes, each defined when first used, with the fields that its VM gives it. */
final class CoreLibrary {
  private static final String REFERENCE = "java.lang.ref.Reference";
  private static final int ART_STRING_HEADER = 16;

  private final DumpBuilder dump;
  StringLayout strings;

  CoreLibrary(DumpBuilder dump, StringLayout strings) {
    this.dump = dump;
    this.strings = strings;
  }

  DumpClass define(String name) {
    if (name.endsWith("[]")) {
      return dump.defineClass(name);
    }
    return switch (name) {
      case "java.lang.Object" ->
          dump.vm.family() == Vm.Family.ART
              ? new DumpClass(dump, name, null, "shadow$_klass_", "int shadow$_monitor_")
              : new DumpClass(dump, name, null);
      case "java.lang.Class", "java.lang.Number" -> dump.defineClass(name);
      case "java.lang.String" -> dump.defineClass(name, stringFields());
      case "java.lang.ClassLoader" -> dump.defineClass(name, "parent", "name");
      case "java.lang.Enum" -> dump.defineClass(name, "name", "int ordinal");
      case "java.lang.Thread" -> dump.defineClass(name, threadFields());
      case "java.lang.Boolean" -> dump.defineClass(name, "boolean value");
      case "java.lang.Character" -> dump.defineClass(name, "char value");
      case "java.lang.Integer" -> extend("java.lang.Number", name, "int value");
      case "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double" -> {
        String primitive = name.substring("java.lang.".length()).toLowerCase(Locale.ROOT);
        yield extend("java.lang.Number", name, primitive + " value");
      }
      case "java.util.ArrayList" -> dump.defineClass(name, "elementData", "int size");
      case "java.util.HashMap" -> dump.defineClass(name, "table", "int size");
      case "java.util.HashMap$Node" -> dump.defineClass(name, "int hash", "key", "value", "next");
      default -> defineReference(name);
    };
  }

  private DumpClass defineReference(String name) {
    return switch (name) {
      case REFERENCE ->
          dump.vm.isAndroid()
              ? dump.defineClass(name, "referent", "queue", "queueNext", "pendingNext")
              : dump.defineClass(name, "referent", "queue", "next", "discovered");
      case "java.lang.ref.SoftReference" -> extend(REFERENCE, name, "long timestamp");
      case "java.lang.ref.WeakReference",
          "java.lang.ref.PhantomReference",
          "java.lang.ref.FinalReference" ->
          extend(REFERENCE, name);
      case "java.lang.ref.Finalizer" ->
          extend("java.lang.ref.FinalReference", name, "next", "prev");
      case "java.lang.ref.FinalizerReference" -> extend(REFERENCE, name, "zombie", "next", "prev");
      default -> throw new IllegalArgumentException(name + " has not been defined");
    };
  }

  private DumpClass extend(String superclass, String name, String... fields) {
    return dump.classNamed(superclass).subclass(name, fields);
  }

  private String[] threadFields() {
    String status = dump.vm.isAndroid() ? "long nativePeer" : "int threadStatus";
    return new String[] {
      "name", "boolean daemon", "int priority", "long tid", "target", "threadLocals", status
    };
  }

  private String[] stringFields() {
    return switch (strings) {
      case CHARS_WITH_OFFSET -> new String[] {"value", "int offset", "int count", "int hash"};
      case CHARS -> new String[] {"value", "int hash"};
      case COMPACT, COMPACT_BIG_ENDIAN -> new String[] {"value", "byte coder", "int hash"};
      case ART_UNCOMPRESSED, ART_COMPRESSED -> new String[] {"value", "int count", "int hash"};
    };
  }

  /** An array class belongs to its element's loader, so each copy of a class has its own. */
  DumpClass arrayOf(DumpClass element) {
    String name = element.name() + "[]";
    return dump.classes().stream()
        .filter(type -> type.name().equals(name) && Objects.equals(type.loader(), element.loader()))
        .findFirst()
        .orElseGet(() -> dump.defineClass(name).loadedBy(element.loader()));
  }

  DumpInstance string(String text) {
    DumpClass type = dump.classNamed("java.lang.String");
    return switch (strings) {
      case CHARS_WITH_OFFSET ->
          type.newInstance(("<" + text + ">").toCharArray(), 1, text.length());
      case CHARS -> type.newInstance().set("value", text.toCharArray());
      case COMPACT -> compactString(type, text, ByteOrder.LITTLE_ENDIAN);
      case COMPACT_BIG_ENDIAN -> compactString(type, text, ByteOrder.BIG_ENDIAN);
      case ART_UNCOMPRESSED -> artString(type, text, false).set("count", text.length());
      case ART_COMPRESSED -> {
        boolean ascii = text.chars().allMatch(c -> c > 0 && c < 0x80);
        yield artString(type, text, ascii).set("count", text.length() * 2 + (ascii ? 0 : 1));
      }
    };
  }

  private DumpInstance compactString(DumpClass type, String text, ByteOrder order) {
    if (text.chars().allMatch(c -> c <= 0xFF)) {
      return type.newInstance(text.getBytes(StandardCharsets.ISO_8859_1), 0);
    }
    if (dump.findClass("java.lang.StringUTF16").isEmpty()) {
      int highShift = order.equals(ByteOrder.BIG_ENDIAN) ? 8 : 0;
      dump.defineClass("java.lang.StringUTF16")
          .setStatic("HI_BYTE_SHIFT", highShift)
          .setStatic("LO_BYTE_SHIFT", 8 - highShift);
    }
    // A charset would replace a lone surrogate, which a String can hold.
    ByteBuffer utf16 = ByteBuffer.allocate(text.length() * Character.BYTES).order(order);
    utf16.asCharBuffer().put(text);
    return type.newInstance(utf16.array(), 1);
  }

  private DumpInstance artString(DumpClass type, String text, boolean compressed) {
    long size = ART_STRING_HEADER + (long) text.length() * (compressed ? 1 : Character.BYTES);
    DumpInstance string = new DumpInstance(dump, type, dump.allocate(size));
    long valueAddress = string.address() + (text.isEmpty() ? 8 : ART_STRING_HEADER);
    Object characters = compressed ? text.getBytes(StandardCharsets.US_ASCII) : text.toCharArray();
    return string.set("value", dump.inventArray(valueAddress, characters));
  }

  DumpInstance hashMap(Map<?, ?> entries) {
    DumpInstance[] buckets =
        new DumpInstance[Math.max(16, Integer.highestOneBit(entries.size()) * 2)];
    DumpClass node = dump.classNamed("java.util.HashMap$Node");
    entries.forEach(
        (key, value) -> {
          int hash =
              key instanceof DumpObject o ? (int) (o.address() >>> 3) : Objects.hashCode(key);
          int bucket = Math.floorMod(hash, buckets.length);
          buckets[bucket] = node.newInstance(hash, key, value, buckets[bucket]);
        });
    DumpArray table = node.newArray((Object[]) buckets);
    return dump.classNamed("java.util.HashMap").newInstance(table, entries.size());
  }
}
