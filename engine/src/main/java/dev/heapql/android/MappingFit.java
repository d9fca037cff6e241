package dev.heapql.android;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.Names;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How well a mapping fits a dump. Every build has classes called a, b and c, so the file of another
 * would give them names, and wrong ones. Their fields reveal the mismatch.
 */
final class MappingFit {
  private static final int MIN_MISMATCHES_REFUSED = 3;
  private static final Pattern GENERATED_NAME = Pattern.compile("[a-z][a-z0-9]?");

  private final Path file;
  private final Classes classes;
  private final Map<String, MappedClass> entries;

  /** By loader, the classes for which fields are listed, and whether they have those. */
  private final Map<Integer, Map<Boolean, List<HeapClass>>> checked;

  /**
   * @param classes with their names as dumped
   */
  MappingFit(Path file, Map<String, MappedClass> entries, Classes classes) {
    this.file = file;
    this.classes = classes;
    this.entries = entries;
    this.checked =
        listed()
            .filter(type -> !entryOf(type).fields().isEmpty())
            .collect(
                Collectors.groupingBy(HeapClass::loader, Collectors.partitioningBy(this::fits)));
  }

  /**
   * @throws InputError if the file is of another app or build
   */
  Names.Fit check() {
    if (listed().findAny().isEmpty()) {
      throw refusal("none of its classes is in the dump");
    }
    // A WebView or a plugin is obfuscated by itself, and has an a, b and c of its own.
    Set<Integer> own =
        checked.keySet().stream().filter(this::mostlyFits).collect(Collectors.toSet());
    Set<Integer> judged = own.isEmpty() ? checked.keySet() : own;
    List<HeapClass> mismatches =
        judged.stream().flatMap(loader -> having(false, loader).stream()).toList();
    long total =
        mismatches.size() + judged.stream().mapToLong(loader -> having(true, loader).size()).sum();
    if (mismatches.size() >= MIN_MISMATCHES_REFUSED && 2L * mismatches.size() > total) {
      throw refusal(
          mismatches.size() + " of " + total + " classes checked lack fields that it lists");
    }
    Set<Integer> foreign =
        checked.keySet().stream()
            .filter(loader -> !judged.contains(loader))
            .collect(Collectors.toSet());
    return new Names.Fit(
        foreign,
        doubt(mismatches, "has other fields than it lists")
            .or(() -> doubt(unlisted(foreign), "is obfuscated and not in it")));
  }

  /** A class that kept its name fits any build, and proves nothing. */
  private boolean mostlyFits(int loader) {
    List<HeapClass> fitting = having(true, loader);
    return fitting.size() >= having(false, loader).size()
        && fitting.stream().anyMatch(this::isRenamed);
  }

  private boolean isRenamed(HeapClass type) {
    return !entryOf(type).original().equals(type.name());
  }

  private Optional<Doubt> doubt(List<HeapClass> types, String fault) {
    return types.stream()
        .map(HeapClass::name)
        .sorted()
        .findFirst()
        .map(
            first ->
                new Doubt(
                    "the mapping file "
                        + file.getFileName()
                        + " fits only partly, so names may be wrong: the class "
                        + first
                        + " "
                        + fault
                        + (types.size() == 1
                            ? ""
                            : ", and so for " + Amounts.count(types.size() - 1) + " more"),
                    "Pass the whole mapping file of the very build that was dumped."));
  }

  /** Classes with generated names, where the mapping has others: it is truncated, or older. */
  private List<HeapClass> unlisted(Set<Integer> foreignLoaders) {
    record Place(int loader, String packageName) {}
    Set<Place> renamedInto =
        listed()
            .filter(type -> !foreignLoaders.contains(type.loader()) && isRenamed(type))
            .map(type -> new Place(type.loader(), type.packageName()))
            .collect(Collectors.toSet());
    // Another build may have put all its renamed classes into other packages.
    Set<Integer> renamedElsewhere = loadersOfKeptClassesOnly();
    return classes.recorded().stream()
        .filter(
            type ->
                !entries.containsKey(type.name())
                    && hasGeneratedName(type)
                    && (renamedElsewhere.contains(type.loader())
                        || renamedInto.contains(new Place(type.loader(), type.packageName()))))
        .toList();
  }

  /** The loaders of the classes that kept their names, if the dump has none that was renamed. */
  private Set<Integer> loadersOfKeptClassesOnly() {
    boolean renamesSome =
        entries.values().stream().anyMatch(entry -> !entry.original().equals(entry.dumped()));
    return renamesSome && listed().noneMatch(this::isRenamed)
        ? listed().map(HeapClass::loader).collect(Collectors.toSet())
        : Set.of();
  }

  static boolean hasGeneratedName(HeapClass type) {
    return GENERATED_NAME.matcher(type.simpleName()).matches();
  }

  private boolean fits(HeapClass type) {
    Job.checkpoint();
    List<MappedField> listed = entryOf(type).fields();
    Map<String, List<Field>> declared =
        type.declared().stream().collect(Collectors.groupingBy(Field::name));
    return listed.stream()
            .allMatch(field -> isAmong(field, declared.getOrDefault(field.dumped(), List.of())))
        && nextName(listed).filter(declared::containsKey).isEmpty();
  }

  /** A heap graph lacks any field that is a primitive, as one of an enum's type may have become. */
  private boolean isAmong(MappedField field, List<Field> ofItsName) {
    return (ofItsName.isEmpty() && classes.areOfHeapGraph())
        || ofItsName.stream().map(Field::type).anyMatch(field::mayHave);
  }

  /** Fields are named a, b, c in turn, so one that a later build adds would have this name. */
  private static Optional<String> nextName(List<MappedField> listed) {
    return listed.stream()
        .map(MappedField::dumped)
        .filter(name -> name.length() == 1)
        .max(Comparator.naturalOrder())
        .map(last -> Character.toString(last.charAt(0) + 1));
  }

  private Stream<HeapClass> listed() {
    return classes.all().stream()
        .filter(type -> type.record() != null && entries.containsKey(type.name()));
  }

  private List<HeapClass> having(boolean listedFields, int loader) {
    return requireNonNull(checked.get(loader)).getOrDefault(listedFields, List.of());
  }

  private MappedClass entryOf(HeapClass type) {
    return requireNonNull(entries.get(type.name()));
  }

  private InputError refusal(String cause) {
    return new InputError(
        ErrorCode.WRONG_MAPPING, file + " is the mapping file of another app or build: " + cause);
  }
}
