package dev.heapql.frameworks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Has Maven resolve libraries, so that one build can run a program with several versions. */
final class Libraries {
  private static final Path RESOLVED = Path.of("target", "classpaths").toAbsolutePath();
  private static final String MAVEN = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
  private static final String GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath";
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>com.example</groupId>
        <artifactId>program</artifactId>
        <version>1</version>
        <dependencyManagement><dependencies>%1$s</dependencies></dependencyManagement>
        <dependencies>%1$s</dependencies>
      </project>
      """;
  private static final String DEPENDENCY =
      "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>%s</dependency>";
  private static final String ALONE =
      "<type>%s</type><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>";

  private Libraries() {}

  /**
   * The jars of some {@code group:artifact:version}s, and of all that they depend on. One that is
   * followed by a type, such as {@code :aar}, comes alone.
   */
  static synchronized String classpathOf(List<String> coordinates) throws IOException {
    if (coordinates.isEmpty()) {
      return "";
    }
    Path folder =
        Files.createDirectories(RESOLVED.resolve("%08x".formatted(coordinates.hashCode())));
    Path classpath = folder.resolve("classpath.txt");
    if (!Files.exists(classpath)) {
      Path pom = Files.writeString(folder.resolve("pom.xml"), pomOf(coordinates));
      Processes.run(
          List.of(MAVEN, "-B", "-q", "-f", pom.toString(), GOAL, "-Dmdep.outputFile=" + classpath),
          folder.resolve("maven.log"),
          classpath);
    }
    return Files.readString(classpath);
  }

  private static String pomOf(List<String> coordinates) {
    return POM.formatted(
        coordinates.stream().map(Libraries::dependencyOn).collect(Collectors.joining()));
  }

  private static String dependencyOn(String coordinates) {
    String[] parts = coordinates.split(":", -1);
    return DEPENDENCY.formatted(
        parts[0], parts[1], parts[2], parts.length > 3 ? ALONE.formatted(parts[3]) : "");
  }
}
