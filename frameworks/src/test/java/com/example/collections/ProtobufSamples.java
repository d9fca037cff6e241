package com.example.collections;

import static com.example.collections.Reflection.call;
import static com.example.collections.Reflection.constant;
import static com.example.collections.Reflection.type;
import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;

/** Fills repeated fields and map fields, in the messages that come with Protocol Buffers. */
public final class ProtobufSamples {
  private static final String PROTOBUF = "com.google.protobuf.";

  private ProtobufSamples() {}

  public static void main(String[] arguments) throws IOException {
    for (int size : Sample.SIZES) {
      Object mask = builder("FieldMask");
      Object location = builder("DescriptorProtos$SourceCodeInfo$Location");
      Sample.keys(size).forEach(key -> call(mask, "addPaths", key));
      IntStream.range(0, size).forEach(i -> call(location, "addPath", 3 - i));
      keep(Shape.LIST, call(call(mask, "build"), "getPathsList"));
      keep(Shape.LIST, call(call(location, "build"), "getPathList"));

      Object lite =
          call(
              call(type(PROTOBUF + "ProtobufArrayList"), "emptyList"),
              "mutableCopyWithCapacity",
              4);
      Sample.keys(size).forEach(key -> call(lite, "add", key));
      keep(Shape.LIST, lite);
      mapField(size, false);
      mapField(size, true);
    }
    Dumps.dumpAndExit();
  }

  private static Object builder(String message) {
    return call(type(PROTOBUF + message), "newBuilder");
  }

  /** Reflective access turns a map field into a list of entries. */
  @SuppressWarnings("unchecked")
  private static void mapField(int size, boolean asList) {
    Object text = constant(PROTOBUF + "WireFormat$FieldType", "STRING");
    Object descriptor = call(type(PROTOBUF + "Struct"), "getDescriptor");
    Object entry =
        call(type(PROTOBUF + "MapEntry"), "newDefaultInstance", descriptor, text, "", text, "");
    Object field = call(type(PROTOBUF + "MapField"), "newMapField", entry);
    Map<String, String> map = Sample.fill((Map<String, String>) call(field, "getMutableMap"), size);
    keep(Shape.ORDERED_MAP, field, map.entrySet().iterator());
    if (asList) {
      call(field, "getMutableList");
      // The map is now out of date, and must not be what is read.
      map.clear();
    }
  }
}
