package dev.heapql.model.collections;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * The collection classes of all extensions. Of several for one class, the first that fits is used.
 */
public record CustomLayouts(List<CustomLayout> all) {
  public static final CustomLayouts NONE = new CustomLayouts(List.of());

  /** Whether HeapQL knows the class by itself. */
  public static boolean isBuiltIn(String className) {
    return KnownTypes.isListed(className);
  }

  /** The cache key's suffix for a stage that reads collections. */
  public String fingerprint() {
    if (all.isEmpty()) {
      return "";
    }
    CRC32C checksum = new CRC32C();
    checksum.update(all.toString().getBytes(StandardCharsets.UTF_8));
    return "-layouts" + Long.toHexString(checksum.getValue());
  }

  List<CustomLayout> of(HeapClass type) {
    return all.isEmpty()
        ? all
        : all.stream().filter(layout -> layout.className().equals(type.name())).toList();
  }

  /** Whether a layout of the class names the field. Its other fields are the program's own. */
  boolean isDeclared(HeapClass type, Field field) {
    return all.stream()
        .anyMatch(layout -> layout.fields().contains(field.name()) && type.isA(layout.className()));
  }

  /** The declaration of a class of nodes, for it, its subclasses and its arrays. */
  Optional<CustomLayout.Node> nodeOf(HeapClass type) {
    return all.stream()
        .flatMap(layout -> Stream.ofNullable(layout.node()))
        .filter(node -> type.isA(node.className()) || type.name().equals(node.className() + "[]"))
        .findFirst();
  }
}
