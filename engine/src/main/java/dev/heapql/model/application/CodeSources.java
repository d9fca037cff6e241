package dev.heapql.model.application;

import dev.heapql.hprof.ClassRecord;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The jars and folders that classes came from, as their protection domains tell. */
final class CodeSources {
  private static final Pattern CLASSES_OF_ARCHIVE =
      Pattern.compile("(?:BOOT|WEB|APP)-INF/classes[!/]*$");
  private static final Pattern ARCHIVE = Pattern.compile("(?i)\\.(?:jar|zip|war|jmod)(?:!|/?$)");

  private CodeSources() {}

  /** A jar or folder, with the names of the classes that were loaded from it. */
  record Source(String path, List<String> classNames) {
    /** Libraries come as released jars. Anything else was built along with the application. */
    boolean isBuiltHere() {
      return isClassesOfArchive()
          || !ARCHIVE.matcher(path).find()
          || fileName().contains("-SNAPSHOT");
    }

    /** Whether it is where a Spring Boot jar, or a war, keeps what is not a library. */
    boolean isClassesOfArchive() {
      return CLASSES_OF_ARCHIVE.matcher(path).find();
    }

    private String fileName() {
      String file = path.replaceFirst("[!/]+$", "");
      return file.substring(file.lastIndexOf('/') + 1);
    }
  }

  /** Empty for a dump of Android, or one without the contents of strings. */
  static List<Source> of(Snapshot snapshot) {
    Map<Long, String> pathByDomain = new HashMap<>();
    Map<String, Source> byPath = new LinkedHashMap<>();
    for (HeapClass type : snapshot.classes().recorded()) {
      ClassRecord record = type.record();
      if (record == null || record.protectionDomain() == 0 || !isWritten(type)) {
        continue;
      }
      String path =
          pathByDomain.computeIfAbsent(record.protectionDomain(), at -> pathOf(snapshot, at));
      if (!path.isEmpty()) {
        Source source = byPath.computeIfAbsent(path, absent -> new Source(path, new ArrayList<>()));
        source.classNames().add(type.name());
      }
    }
    return List.copyOf(byPath.values());
  }

  /** A generated class borrows the protection domain of some other class. */
  private static boolean isWritten(HeapClass type) {
    return !type.isArray()
        && !type.isHidden()
        && !KnownCode.isPlatform(type.name())
        && !KnownCode.isProxy(type.name());
  }

  private static String pathOf(Snapshot snapshot, long protectionDomain) {
    HeapObjects objects = snapshot.objects();
    int codeSource = objects.field("codesource").reference(objects.idOf(protectionDomain));
    int url = objects.field("location").reference(codeSource);
    int path = objects.field("path").reference(url);
    return path == HeapObjects.NONE
        ? ""
        : Objects.requireNonNullElse(snapshot.texts().string(path), "");
  }
}
