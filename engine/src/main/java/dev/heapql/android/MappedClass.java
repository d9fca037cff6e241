package dev.heapql.android;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.hprof.Catalog;
import dev.heapql.model.Field;
import dev.heapql.model.HeapClass;
import dev.heapql.work.InputError;
import dev.heapql.work.Lazy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.text.ParseException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import shark.ProguardMapping;
import shark.ProguardMappingReader;

/** One class of a mapping file. Its members stay text until they are needed. */
final class MappedClass {
  private static final Pattern SOURCE_FILE = Pattern.compile("\"fileName\"\\s*:\\s*\"([^\"]+)\"");

  private final String original;
  private final String dumped;
  private final StringBuilder fieldLines = new StringBuilder(0);
  private final StringBuilder methodLines = new StringBuilder(0);
  private final Lazy<ProguardMapping> fields = new Lazy<>(this::readFields);
  private String sourceFile = "";

  MappedClass(String original, String dumped) {
    this.original = original;
    this.dumped = dumped;
  }

  void addMember(String line) {
    (line.indexOf('(') < 0 ? fieldLines : methodLines).append(line).append('\n');
  }

  /** R8 records the name of the source file in a comment. */
  void addComment(String line) {
    if (line.contains("sourceFile")) {
      SOURCE_FILE.matcher(line).results().forEach(named -> sourceFile = named.group(1));
    }
  }

  String original() {
    return original;
  }

  String dumped() {
    return dumped;
  }

  /** Empty if the mapping does not tell. */
  String sourceFile() {
    return sourceFile;
  }

  /**
   * A field that R8 has moved here from another class goes by its own name, without that class's.
   */
  String fieldName(String dumpedField) {
    String name = fields.get().deobfuscateFieldName(dumped, dumpedField);
    return name.substring(name.lastIndexOf('.') + 1);
  }

  List<String> dumpedFields() {
    return fieldLines
        .toString()
        .lines()
        .map(line -> line.substring(line.lastIndexOf(' ') + 1))
        .toList();
  }

  /** Whether a class of the dump has every field that is listed for it. */
  boolean fits(HeapClass type) {
    Set<String> declared = type.declared().stream().map(Field::name).collect(Collectors.toSet());
    return dumpedFields().stream().map(this::fieldName).allMatch(declared::contains);
  }

  /**
   * The class, method and line that a frame is in. Where methods were inlined, the innermost is
   * listed first. Without a line to go by, all the methods that got the name are given.
   */
  Catalog.Frame call(Catalog.Frame frame) {
    List<MappedMethod> named =
        methodLines
            .toString()
            .lines()
            .filter(line -> line.endsWith(" " + frame.method()))
            .flatMap(line -> MappedMethod.parse(line).stream())
            .toList();
    for (MappedMethod method : named) {
      if (method.covers(frame.line())) {
        return new Catalog.Frame(
            method.owner(original),
            method.simpleName(),
            frame.file(),
            method.originalLine(frame.line()));
      }
    }
    String names =
        named.stream().map(MappedMethod::simpleName).distinct().collect(Collectors.joining("|"));
    return new Catalog.Frame(
        original, names.isEmpty() ? frame.method() : names, frame.file(), frame.line());
  }

  /**
   * Shark's reader gets one class at a time. Given a whole file, it would confuse the class a.b
   * with the field b of the class a.
   */
  private ProguardMapping readFields() {
    String section = original + " -> " + dumped + ":\n" + fieldLines;
    try {
      return new ProguardMappingReader(new ByteArrayInputStream(section.getBytes(UTF_8)))
          .readProguardMapping();
    } catch (IOException | ParseException e) {
      throw new InputError(
          "the mapping file's fields of " + original + " cannot be read: " + e.getMessage());
    }
  }
}
