package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.grammar.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each file is read only for some dumps, so a fault in one would show only on those. */
class BuiltInRuleFilesTest {
  private static final Path RULES = Path.of("src/main/resources/dev/heapql/rules");
  private static final Pattern FUNCTION = Pattern.compile("(?m)^define (?!finding_)(\\w+\\()");

  @Test
  void everyFileIsListedAndParses() throws IOException {
    try (Stream<Path> files = Files.list(RULES)) {
      assertThat(
              files
                  .map(file -> file.getFileName().toString())
                  .filter(name -> name.endsWith(".heapql")))
          .containsExactlyInAnyOrderElementsOf(
              Stream.concat(marksByFile().keySet().stream(), Stream.of("prelude.heapql")).toList());
    }
    for (String file : marksByFile().keySet()) {
      assertThat(Syntax.parse(textOf(file))).as(file).isNotEmpty();
    }
  }

  @Test
  void aFileCallsOnlyTheFunctionsOfFilesThatAreReadWithIt() throws IOException {
    Map<String, List<String>> marks = marksByFile();
    for (String defining : marks.keySet()) {
      for (String call :
          FUNCTION.matcher(textOf(defining)).results().map(found -> found.group(1)).toList()) {
        for (String calling : marks.keySet()) {
          if (Pattern.compile("\\b" + Pattern.quote(call)).matcher(textOf(calling)).find()) {
            assertThat(marks.get(defining))
                .as("%s calls %s) of %s", calling, call, defining)
                .containsAll(marks.get(calling));
          }
        }
      }
    }
  }

  private static Map<String, List<String>> marksByFile() throws IOException {
    Map<String, List<String>> marks = new HashMap<>();
    for (String line : Files.readAllLines(RULES.resolve("libraries.txt"))) {
      List<String> words = List.of(line.replace("*", "").split(" ", -1));
      if (!line.isBlank() && !line.startsWith("#")) {
        marks.put(words.get(0), words.subList(1, words.size()));
      }
    }
    return marks;
  }

  private static String textOf(String file) throws IOException {
    return Files.readString(RULES.resolve(file));
  }
}
