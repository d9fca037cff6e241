package dev.heapql.android;

import dev.heapql.model.Names;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The names in an R8 or ProGuard mapping file. */
public final class Mapping implements Names {
  private final shark.ProguardMapping mapping;

  private Mapping(shark.ProguardMapping mapping) {
    this.mapping = mapping;
  }

  public static Names read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new Mapping(new shark.ProguardMappingReader(in).readProguardMapping());
    } catch (IOException e) {
      throw new InputError("cannot read " + file, e);
    } catch (java.text.ParseException e) {
      throw new InputError(file + " is not a mapping file: " + e.getMessage());
    }
  }

  public shark.ProguardMapping forShark() {
    return mapping;
  }

  @Override
  public String className(String dumped) {
    return mapping.deobfuscateClassName(dumped);
  }

  @Override
  public String fieldName(String dumpedClass, String dumped) {
    return mapping.deobfuscateFieldName(dumpedClass, dumped);
  }
}
