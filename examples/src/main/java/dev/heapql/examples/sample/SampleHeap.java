package dev.heapql.examples.sample;

import static java.util.Objects.requireNonNull;

import dev.heapql.examples.sample.SampleObject.ClassNode;
import dev.heapql.examples.sample.SampleObject.Field;
import dev.heapql.examples.sample.SampleObject.Instance;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shark.GcRoot;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ObjectArrayDumpRecord;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.PrimitiveArrayDumpRecord.ByteArrayDump;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.PrimitiveArrayDumpRecord.CharArrayDump;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.PrimitiveArrayDumpRecord.IntArrayDump;

/** Allocates objects at the addresses that ART would give them. */
final class SampleHeap {
  static final int CLASS_BYTES = 224;

  private static final long BOOT_IMAGE = 0x7000_0000L;
  private static final long APP_HEAP = 0x12c0_0000L;
  private static final int CLASS_STRIDE = 0x120;
  private static final int ARRAY_HEADER = 12;
  private static final int STRING_HEADER = 16;
  private static final Pattern DECLARATION = Pattern.compile("(\\S+)(?: < (\\S+))?(?: : (.+))?");

  final Map<String, ClassNode> types = new LinkedHashMap<>();
  final List<SampleObject> objects = new ArrayList<>();
  final List<GcRoot> roots = new ArrayList<>();
  final Instance appLoader;
  private long nextAddress = APP_HEAP;

  SampleHeap() throws IOException {
    try (InputStream in = requireNonNull(SampleHeap.class.getResourceAsStream("classes.txt"))) {
      new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .forEach(this::define);
    }
    Instance bootLoader = create("java.lang.BootClassLoader");
    appLoader = create("dalvik.system.PathClassLoader").set("parent", bootLoader);
  }

  ClassNode type(String name) {
    if (name.endsWith("[]") && !types.containsKey(name)) {
      define(name);
    }
    return requireNonNull(types.get(name), name);
  }

  Instance create(String className) {
    return create(type(className), type(className).instanceBytes());
  }

  /** ART keeps the characters inside the string, and invents an array for them in a dump. */
  Instance string(String text) {
    Instance string = create(type("java.lang.String"), STRING_HEADER + 2 * text.length());
    long id = string.id() + (text.isEmpty() ? 8 : STRING_HEADER);
    SampleObject characters =
        add(new SampleObject.Array(id, new CharArrayDump(id, 0, text.toCharArray())));
    return string.set("count", text.length()).set("value", characters);
  }

  SampleObject bytes(byte[] content) {
    long id = allocate(ARRAY_HEADER + content.length);
    return add(new SampleObject.Array(id, new ByteArrayDump(id, 0, content)));
  }

  SampleObject ints(int[] content) {
    long id = allocate(ARRAY_HEADER + Integer.BYTES * content.length);
    return add(new SampleObject.Array(id, new IntArrayDump(id, 0, content)));
  }

  /** An array that starts with these elements, and is null up to its length. */
  SampleObject array(
      String elementClass, int length, List<? extends @Nullable SampleObject> elements) {
    long[] ids = new long[length];
    for (int i = 0; i < elements.size(); i++) {
      SampleObject element = elements.get(i);
      ids[i] = element == null ? 0 : element.id();
    }
    long id = allocate(ARRAY_HEADER + Integer.BYTES * length);
    long arrayClass = type(elementClass + "[]").id();
    return add(new SampleObject.Array(id, new ObjectArrayDumpRecord(id, 0, arrayClass, ids)));
  }

  private void define(String declaration) {
    Matcher parts = DECLARATION.matcher(declaration);
    if (!parts.matches()) {
      throw new IllegalArgumentException("not a class: " + declaration);
    }
    String name = parts.group(1);
    ClassNode superclass =
        parts.group(2) == null ? types.get("java.lang.Object") : type(parts.group(2));
    List<Field> fields =
        parts.group(3) == null
            ? List.of()
            : Stream.of(parts.group(3).split(", ")).map(Field::parse).toList();
    long id = BOOT_IMAGE + (long) CLASS_STRIDE * types.size();
    types.put(name, new ClassNode(id, name, superclass, fields, new LinkedHashMap<>()));
    roots.add(new GcRoot.StickyClass(id));
  }

  private Instance create(ClassNode type, int bytes) {
    return add(new Instance(allocate(bytes), type));
  }

  private <T extends SampleObject> T add(T object) {
    objects.add(object);
    return object;
  }

  private long allocate(int bytes) {
    long address = nextAddress;
    nextAddress += (bytes + 7) & -8;
    return address;
  }
}
