package dev.heapql.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.benchmarks.reference.ReferenceDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerCheckerTest {
  private static final String CSV = "address,text\n0x10,\"a,\"\"b\"\"\"\n0x20,\"\"\n0x30,\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rows values (48, null), (16, 'a,\"b\"'), (32, '')",
        "rows select unnest([32, 48, 16]) address order by address",
        "holds select address::bigint % 16 = 0 from answer",
      })
  void acceptsTheRightAnswer(String clause) {
    assertThatCode(() -> check(clause)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rows values (48, ''), (16, 'a,\"b\"'), (32, null)",
        "rows select unnest([16, 32]) address",
        "rows select unnest([16, 32, 48, 48]) address",
        "rows select unnest([16, 32, 48]) address order by address desc",
        "holds select address::bigint < 48 from answer",
        "holds select length(text) >= 0 from answer",
        "holds select true from answer where address = 'none'",
      })
  void refusesAWrongAnswer(String clause) {
    assertThatThrownBy(() -> check(clause))
        .isInstanceOf(RunFailure.class)
        .hasMessageStartingWith("wrong answer");
  }

  @Test
  void aClauseThatCannotRunIsNoPass() {
    assertThatThrownBy(() -> check("rows select 1 misspelt"))
        .isInstanceOf(RunFailure.class)
        .hasMessageContaining("could not be checked");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n"})
  void theRunsOfOneProcessMustPrintTheSame(String gap) throws Exception {
    AnswerFile answer = new AnswerFile(folder.resolve("answer"));
    Files.writeString(answer.path(), String.join(gap, "n\n1\n", "n\n1\n", "n\n1\n"));
    answer.keepOneOf(3);
    assertThat(answer.path()).hasContent("n\n1\n");

    Files.writeString(answer.path(), String.join(gap, "n\n1\n", "n\n1\n", "n\n2\n"));
    assertThatThrownBy(() -> answer.keepOneOf(3)).hasMessageContaining("different rows");
  }

  private void check(String clause) throws Exception {
    Path answer = Files.writeString(folder.resolve("answer.csv"), CSV);
    try (ReferenceDatabase database = new ReferenceDatabase(answer, folder, List.of())) {
      new AnswerChecker(database)
          .check(Expectation.parse(List.of(clause)), answer, "csv", UnaryOperator.identity());
    }
  }
}
