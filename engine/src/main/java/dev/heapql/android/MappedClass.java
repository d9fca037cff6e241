package dev.heapql.android;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One class of a mapping file. Its members stay text until they are needed. */
final class MappedClass {
  private static final Pattern SOURCE_FILE = Pattern.compile("\"fileName\"\\s*:\\s*\"([^\"]+)\"");

  /** Follows the line of a field whose type R8 has changed. */
  private static final String RETYPED = "#";

  private final String original;
  private final String dumped;
  private final StringBuilder fieldLines = new StringBuilder(0);
  private final StringBuilder methodLines = new StringBuilder(0);
  private final Lazy<List<MappedField>> fields = new Lazy<>(this::readFields);
  private final Lazy<List<MappedMethod>> movedMethods = new Lazy<>(this::readMovedMethods);

  /** Methods that R8 synthesized. It may name a class that never existed as their owner. */
  private final Set<String> synthesized = new HashSet<>(0);

  private String lastMember = "";
  private String sourceFile = "";

  MappedClass(String original, String dumped) {
    this.original = original;
    this.dumped = dumped;
  }

  void addMember(String line) {
    lastMember = line;
    (isField(line) ? fieldLines : methodLines).append(line).append('\n');
  }

  /** R8's comments give the name of the source file, and say what it did to the member before. */
  void addComment(String line) {
    if (line.contains("r8.synthesized") && MappedMethod.namesClass(lastMember)) {
      MappedMethod.parse(lastMember).map(MappedMethod::name).ifPresent(synthesized::add);
    }
    if (line.contains("residualsignature") && !lastMember.isEmpty() && isField(lastMember)) {
      fieldLines.append(RETYPED).append('\n');
    }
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

  List<MappedField> fields() {
    return fields.get();
  }

  /**
   * The original of a field, with its class before it if R8 moved it here. Fields of several types
   * may share a name; where the dump's type does not tell which it is, all are given.
   */
  String fieldName(String dumpedField, BasicType type) {
    List<MappedField> named =
        fields().stream().filter(field -> field.dumped().equals(dumpedField)).toList();
    List<MappedField> ofType =
        named.stream().filter(field -> field.type().equals(type.javaName())).toList();
    List<MappedField> likely =
        ofType.isEmpty() ? named.stream().filter(field -> field.mayHave(type)).toList() : ofType;
    return switch (likely.size()) {
      case 0 -> dumpedField;
      case 1 -> likely.get(0).original();
      default -> likely.stream().map(MappedField::simpleName).collect(Collectors.joining("|"));
    };
  }

  /** The other classes that some of its fields or methods were declared in. */
  Stream<String> formerOwners() {
    return Stream.concat(
            fields().stream().flatMap(field -> field.formerClass().stream()),
            movedMethods.get().stream().map(method -> method.owner(original)))
        .filter(owner -> !owner.equals(original))
        .distinct();
  }

  /** Whether it has another class's constructor as one of its own. */
  boolean constructsOthers() {
    return movedMethods.get().stream()
        .anyMatch(
            method ->
                method.simpleName().equals("<init>")
                    && method.dumped().equals("<init>")
                    && !method.owner(original).equals(original));
  }

  /**
   * The class, method and line that a frame is in. Where methods were inlined, the innermost is
   * listed first. Without a line to go by, all the methods that got the name are given.
   */
  DumpCatalog.Frame call(DumpCatalog.Frame frame) {
    List<MappedMethod> named =
        methodLines
            .toString()
            .lines()
            .filter(line -> line.endsWith(" " + frame.method()))
            .flatMap(line -> MappedMethod.parse(line).stream())
            .toList();
    for (MappedMethod method : named) {
      if (method.covers(frame.line())) {
        return new DumpCatalog.Frame(
            method.owner(original),
            method.simpleName(),
            frame.file(),
            method.originalLine(frame.line()));
      }
    }
    String names =
        named.stream().map(MappedMethod::simpleName).distinct().collect(Collectors.joining("|"));
    return new DumpCatalog.Frame(
        original, names.isEmpty() ? frame.method() : names, frame.file(), frame.line());
  }

  private static boolean isField(String member) {
    return member.indexOf('(') < 0;
  }

  private List<MappedField> readFields() {
    List<MappedField> read = new ArrayList<>();
    for (String line : fieldLines.toString().lines().toList()) {
      read.add(
          line.equals(RETYPED) ? read.remove(read.size() - 1).retyped() : MappedField.parse(line));
    }
    return read;
  }

  /**
   * Lines with one range and name are a stack of inlined calls. Only the last is the method itself.
   */
  private List<MappedMethod> readMovedMethods() {
    List<String> lines = methodLines.toString().lines().toList();
    List<MappedMethod> moved = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (MappedMethod.namesClass(lines.get(i))) {
        Optional<MappedMethod> next =
            i + 1 < lines.size() ? MappedMethod.parse(lines.get(i + 1)) : Optional.empty();
        MappedMethod.parse(lines.get(i))
            .filter(method -> next.filter(method::isInlinedInto).isEmpty())
            .filter(method -> !synthesized.contains(method.name()))
            .ifPresent(moved::add);
      }
    }
    return moved;
  }
}
