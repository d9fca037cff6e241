package dev.heapql.android;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.ErrorCode;
import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Names;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import shark.ProguardMapping;

/** The names in an R8 or ProGuard mapping file. */
public final class Mapping implements Names {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final String ARROW = " -> ";

  /** What R8 calls a class that is gone, and is listed only for the name of its source file. */
  private static final String REMOVED = "R8$$REMOVED$$CLASS$$";

  private final Path file;
  private final Map<String, MappedClass> byDumpedName = new LinkedHashMap<>();
  private final Map<String, MappedClass> byOriginalName = new HashMap<>();
  private final CRC32C checksum = new CRC32C();

  private Mapping(Path file) {
    this.file = file;
  }

  /**
   * Divides a file into its classes. A large app has a hundred thousand, and a query looks at the
   * members of few, so those are read when they are needed.
   *
   * @throws InputError if it cannot be read, or is no mapping file
   */
  public static Mapping read(Path file) {
    Mapping mapping = new Mapping(file);
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      mapping.addClasses(lines);
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, "cannot read the mapping file " + file, e);
    }
    if (mapping.byDumpedName.isEmpty()) {
      throw mapping.notAMapping("it names no class");
    }
    return mapping;
  }

  @Override
  public String className(String dumped) {
    MappedClass mapped = byDumpedName.get(dumped);
    return mapped == null ? dumped : mapped.original();
  }

  @Override
  public String fieldName(String dumpedClass, String dumped, BasicType type) {
    MappedClass mapped = byDumpedName.get(dumpedClass);
    return mapped == null ? dumped : mapped.fieldName(dumped, type);
  }

  @Override
  public List<String> mergedInto(String dumpedClass) {
    MappedClass mapped = byDumpedName.get(dumpedClass);
    return mapped == null
        ? List.of()
        : mapped.formerOwners().filter(this::isGone).sorted().toList();
  }

  @Override
  public boolean constructsOthers(String dumpedClass) {
    MappedClass mapped = byDumpedName.get(dumpedClass);
    return mapped != null && mapped.constructsOthers();
  }

  @Override
  public DumpCatalog.Frame frame(DumpCatalog.Frame dumped) {
    MappedClass mapped = byDumpedName.get(dumped.className());
    if (mapped == null) {
      return dumped;
    }
    DumpCatalog.Frame call = mapped.call(dumped);
    // Code that was inlined from another class is in that class's file.
    MappedClass owner = byOriginalName.get(call.className());
    String source = owner == null ? "" : owner.sourceFile();
    return new DumpCatalog.Frame(
        call.className(),
        call.method(),
        source.isEmpty() ? fileOf(call, mapped) : source,
        call.line());
  }

  @Override
  public String fingerprint() {
    return "-names" + Long.toHexString(checksum.getValue());
  }

  /** The same names, for Shark's graph. */
  public ProguardMapping forShark() {
    ProguardMapping all = new ProguardMapping();
    for (MappedClass mapped : byDumpedName.values()) {
      Job.checkpoint();
      for (MappedField field : mapped.fields()) {
        all.addMapping(mapped.dumped() + "." + field.dumped(), field.simpleName());
      }
    }
    // Shark has one table for both, so the class a.b must overwrite the field b of the class a.
    byDumpedName.values().forEach(mapped -> all.addMapping(mapped.dumped(), mapped.original()));
    return all;
  }

  @Override
  public Fit fit(Supplier<Classes> asDumped) {
    return new MappingFit(file, byDumpedName, asDumped.get()).check();
  }

  private boolean isGone(String original) {
    MappedClass mapped = byOriginalName.get(original);
    return mapped == null || mapped.dumped().startsWith(REMOVED);
  }

  private void addClasses(BufferedReader lines) throws IOException {
    MappedClass current = null;
    int number = 0;
    for (String raw = lines.readLine(); raw != null; raw = lines.readLine()) {
      Job.checkpoint(++number);
      String line = raw.replace(BYTE_ORDER_MARK, "").strip();
      checksum.update(line.getBytes(UTF_8));
      int arrow = line.indexOf(ARROW);
      if (line.isEmpty() || line.startsWith("#")) {
        Optional.ofNullable(current).ifPresent(mapped -> mapped.addComment(line));
      } else if (arrow > 0 && line.endsWith(":")) {
        current =
            addClass(
                line.substring(0, arrow).strip(),
                line.substring(arrow + ARROW.length(), line.length() - 1).strip());
      } else if (arrow > 0 && current != null && line.indexOf(' ') < arrow) {
        current.addMember(line);
      } else {
        throw notAMapping(
            "line " + number + " is neither 'class -> name:' nor 'type member -> name'");
      }
    }
  }

  private MappedClass addClass(String original, String dumped) {
    MappedClass mapped = new MappedClass(original, dumped);
    byDumpedName.put(dumped, mapped);
    byOriginalName.put(original, mapped);
    return mapped;
  }

  /**
   * Obfuscators put a placeholder for the name of the file, which is then most likely the class's.
   */
  private static String fileOf(DumpCatalog.Frame call, MappedClass container) {
    boolean real = call.file().endsWith(".java") || call.file().endsWith(".kt");
    if (real && call.className().equals(container.original())) {
      return call.file();
    }
    String simpleName = call.className().substring(call.className().lastIndexOf('.') + 1);
    return simpleName.replaceFirst("\\$.*", "") + ".java";
  }

  private InputError notAMapping(String cause) {
    return new InputError(
        ErrorCode.NOT_A_MAPPING, file + " is not an R8 or ProGuard mapping file: " + cause);
  }
}
