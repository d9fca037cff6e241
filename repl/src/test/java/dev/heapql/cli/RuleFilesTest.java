package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapOptions;
import dev.heapql.cli.run.Terminals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users' rule files, from the command line, the start-up file and the library. */
class RuleFilesTest {
  private static final String NAMED = "define text on Customer = 'customer ' + name;";
  private static final String FIRST = "select customer from Order order by id limit 1";

  @TempDir Path folder;

  @Test
  void aLaterFileOverridesAnEarlierAndTheSessionBoth() throws IOException {
    String first = write("first.heapql", "define f() = 1; define g() = 1; define h() = 1");
    String second = write("second.heapql", "\uFEFFdefine g() = 2;\r\ndefine h() = 2;\r\n");

    Run run =
        Run.of(
            "--rules",
            first,
            "--rules",
            second,
            "--format",
            "csv",
            "-e",
            "define h() = 3; select f() f, g() g, h() h");

    assertThat(run.output()).isEqualTo("f,g,h\n1,2,3\n");
  }

  @Test
  void theStartUpFileComesFirstUnlessItIsTurnedOff() throws IOException {
    Files.createDirectories(folder.resolve("heapql"));
    write("heapql/rules.heapql", "define f() = 1; define g() = 1");
    String own = write("own.heapql", "define g() = 2");
    Map<String, String> environment = Map.of("XDG_CONFIG_HOME", folder.toString());

    Run with = Run.with("", Terminals.NONE, environment, "--rules", own, "-e", "f() + 10 * g()");
    Run without = Run.with("", Terminals.NONE, environment, "--no-startup-file", "-e", "f()");

    assertThat(with.output()).endsWith("21\n");
    assertThat(without.error(2)).contains("no source or function 'f'");
  }

  @Test
  void theLibraryReadsObjectsByTheRules() throws IOException {
    Path rules = Path.of(write("r.heapql", NAMED + "define value on Customer = points"));
    try (Heap heap = Heap.open(Path.of(Run.SAMPLE), HeapOptions.defaults().withRules(rules))) {
      HeapObject customer = heap.query(FIRST).toList().get(0).getObject("customer");

      assertThat(customer).hasToString("customer " + customer.get("name"));
      assertThat(customer.value()).isEqualTo(Long.valueOf(String.valueOf(customer.get("points"))));
      heap.query("define text on Customer = city");
      assertThat(customer).hasToString(String.valueOf(customer.get("city")));
    }
  }

  @Test
  void theViewWithoutSecretsHasNoTextOfARule() throws IOException {
    Path rules = Path.of(write("r.heapql", NAMED));
    try (Heap heap = Heap.open(Path.of(Run.SAMPLE), HeapOptions.defaults().withRules(rules))) {
      HeapObject customer =
          heap.withoutSecrets().query("Customer limit 1").toList().get(0).object().orElseThrow();

      assertThat(customer).hasToString(customer.identity());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          define text on Customer = nme           | 0 | Did you mean 'name'?
          define text on Custmer = name           | 0 | the dump has no class 'Custmer'
          define value on java.lang.Enum = 1      | 0 | cannot be given another value
          define text on Customer = points - 'a'  | 2 | r.heapql:1:36: a number is needed
          define text on Customer = $who          | 2 | a rule file cannot use a parameter
          define Text on Customer = name          | 2 | Write 'define text on …'
          define f() = 1\\ndefine g() = 2         | 2 | End the statement before it with ';'
          let x = 1                               | 2 | Write 'define x() = …'
          select 1                                | 2 | holds only 'define' statements
          """)
  void aMistakeIsNeverPassedOver(String rule, int code, String message) throws IOException {
    String file = write("r.heapql", rule.replace("\\n", "\n"));

    assertThat(Run.onSample("--rules", file, "-e", FIRST).error(code)).contains(message);
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
