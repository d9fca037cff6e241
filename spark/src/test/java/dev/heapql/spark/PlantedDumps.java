package dev.heapql.spark;

import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpFile;
import dev.heapql.testing.DumpObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Small dumps of an Android app, in which static fields hold destroyed activities. */
final class PlantedDumps {
  private PlantedDumps() {}

  /** An app that leaks one activity through each of these fields of {@code app.Statics}. */
  static DumpBuilder leaking(String... fields) {
    DumpBuilder dump = DumpBuilder.art();
    DumpClass screen =
        dump.defineClass("android.content.Context")
            .subclass("android.content.ContextWrapper", "mBase")
            .subclass("android.app.Activity", "boolean mDestroyed")
            .subclass("app.Screen");
    DumpClass statics = dump.defineClass("app.Statics");
    for (String field : fields) {
      statics.setStatic(field, screen.newInstance().set("mDestroyed", true));
    }
    return dump;
  }

  /** An app without leaks, with one object of a class that has the field {@code long id}. */
  static DumpBuilder holding(String className, long id) {
    DumpBuilder dump = leaking();
    DumpClass type = dump.defineClass(className, "long id", "label");
    dump.classNamed("app.Statics").setStatic("held", type.newInstance(id, dump.string("café")));
    return dump;
  }

  static String signatureOf(String field) {
    return "app.Screen: static Statics." + field;
  }

  /** The dump cut off inside an object that follows all that was planted. */
  static DumpFile truncated(DumpBuilder dump) {
    DumpObject last = dump.object();
    return dump.toFile().cutInside(last);
  }

  static Path save(DumpFile dump, Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return dump.writeTo(file);
  }
}
