package dev.heapql;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The API as lines of {@code Type: fact}, each of which a program may rely on. So a change breaks
 * no program if it only adds lines, except for those that say what must be implemented.
 */
final class ApiListing {
  static final String OBLIGATION = ": must implement ";

  /** Programs only call these, so a release may add methods to them. */
  private static final Set<Class<?>> IMPLEMENTED_BY_THE_LIBRARY =
      Set.of(
          ColumnVector.class,
          Heap.class,
          HeapObject.class,
          IndexCache.class,
          Query.class,
          Result.class,
          Row.class,
          RowBatch.class,
          Session.class);

  private ApiListing() {}

  static List<String> ofLibrary() throws IOException, ClassNotFoundException, URISyntaxException {
    Path classes = Path.of(Heap.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> lines = new ArrayList<>();
    for (String exported : List.of("dev.heapql", "dev.heapql.watch")) {
      try (DirectoryStream<Path> files =
          Files.newDirectoryStream(classes.resolve(exported.replace('.', '/')), "[A-Z]*.class")) {
        for (Path file : files) {
          String name = file.getFileName().toString().replace(".class", "");
          lines.addAll(of(Class.forName(exported + "." + name)));
        }
      }
    }
    return lines.stream().sorted().toList();
  }

  static List<String> of(Class<?> type) {
    if (!isVisible(type)) {
      return List.of();
    }
    Stream<String> supertypes =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Stream.of(type.getGenericInterfaces()))
            .filter(supertype -> !supertype.equals(Object.class))
            .map(supertype -> ": is a " + supertype.getTypeName());
    Stream<String> members =
        Stream.<Member[]>of(
                type.getDeclaredConstructors(), type.getDeclaredFields(), type.getDeclaredMethods())
            .flatMap(Stream::of)
            .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
            .flatMap(ApiListing::factsOf);
    // Only some JDKs write this word.
    String declaration = type.toGenericString().replace("sealed ", "");
    return Stream.of(Stream.of(": " + declaration), supertypes, members)
        .flatMap(facts -> facts)
        .map(
            fact ->
                (type.getName() + fact).replaceAll("dev\\.heapql\\.|java\\.lang\\.(?=[A-Z])", ""))
        .toList();
  }

  private static Stream<String> factsOf(Member member) {
    String signature =
        (member instanceof Field field
                ? field.toGenericString()
                : ((Executable) member).toGenericString())
            .replace(member.getDeclaringClass().getName() + ".", "")
            .replaceAll("^public |(abstract|default|synchronized) ", "");
    return Modifier.isAbstract(member.getModifiers())
            && !IMPLEMENTED_BY_THE_LIBRARY.contains(member.getDeclaringClass())
        ? Stream.of(": " + signature, OBLIGATION + signature)
        : Stream.of(": " + signature);
  }

  private static boolean isVisible(Class<?> type) {
    Class<?> outer = type.getDeclaringClass();
    return isVisible(type.getModifiers()) && (outer == null || isVisible(outer));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
