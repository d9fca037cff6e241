package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs tell errors, notes and doubts apart by code, and give their own advice on flags. */
class CodesTest {
  private static final Path SAMPLE = Path.of("../examples/sample.hprof");
  private static final Heap HEAP = Heap.open(SAMPLE);
  private static final Pattern FLAG =
      Pattern.compile("\"[^\"\n]*((?<![\\w-])--[a-z]|JAVA_OPTS|HEAPQL_\\w+[ =.]|-Xmx).*");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SYNTAX_ERROR       | select 1 +
          INVALID_QUERY      | select total from Order group by id
          UNKNOWN_CLASS      | instances(com.example.shop.Ordr)
          UNKNOWN_FIELD      | select totl from Order
          UNKNOWN_COLUMN     | select total from Order order by 2
          UNKNOWN_FUNCTION   | select lenght("x")
          UNKNOWN_OBJECT     | object(0x1)
          AMBIGUOUS_NAME     | select total from Order a, Order b
          DUPLICATE_NAME     | select 1 from Order a, Order a
          TYPE_MISMATCH      | select 1 = "one"
          INVALID_ARGUMENT   | select substr("x")
          INVALID_PATTERN    | select "x" like "("
          MISSING_PARAMETER  | select $least
          TOO_MANY_ROWS      | select 1 + (select total from Order)
          ARITHMETIC_ERROR   | select 9223372036854775807 + 1
          NO_BASELINE        | growth()
          UNDECIDED          | assert doubt("unknown", "Look.") = null
          """)
  void aWrongQueryHasTheCodeOfItsCause(ErrorCode code, String query) {
    assertThat(codeOf(() -> HEAP.query(query).toList())).isEqualTo(code);
  }

  @Test
  void anUnreadableFileHasTheCodeOfItsCause(@TempDir Path folder) throws IOException {
    Path text = Files.writeString(folder.resolve("notes.txt"), "This is no heap dump at all.\n");

    assertThat(codeOf(() -> Heap.open(text))).isEqualTo(ErrorCode.NOT_A_DUMP);
    assertThat(codeOf(() -> Heap.open(folder.resolve("gone")))).isEqualTo(ErrorCode.CANNOT_READ);
  }

  @Test
  void notesAndDoubtsHaveCodes() {
    Result result = HEAP.query("select doubt('unknown', 'Look.', MISSING_NAME) from objects()");

    assertThat(result.toList()).isNotEmpty();
    assertThat(result.information())
        .extracting(Result.Note::code)
        .containsExactly(NoteCode.UNREACHABLE_LEFT_OUT);
    assertThat(result.doubts())
        .containsExactly(new Result.Doubt(NoteCode.MISSING_NAME, "unknown", "Look."));
  }

  @Test
  void theManualListsEveryCode() throws IOException {
    List<String> codes =
        Stream.<Enum<?>[]>of(ErrorCode.values(), NoteCode.values())
            .flatMap(Stream::of)
            .map(code -> "`" + code + "`")
            .toList();

    assertThat(Files.readString(Path.of("../docs/library.md"))).contains(codes);
  }

  @Test
  void noTextOfTheLibraryNamesAFlag() throws IOException {
    assertThat("\"Name one with --baseline.\"").containsPattern(FLAG);
    for (String sources : List.of("src/main", "../grammar/src/main/java")) {
      try (Stream<Path> files = Files.walk(Path.of(sources))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          assertThat(FLAG.matcher(Files.readString(file)).results().map(MatchResult::group))
              .as(file.toString())
              .isEmpty();
        }
      }
    }
  }

  private static ErrorCode codeOf(Runnable call) {
    return catchThrowableOfType(HeapQlException.class, call::run).code();
  }
}
