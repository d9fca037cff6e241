package dev.heapql.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.heapql.Column;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.TextOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
  private static final String HOSTILE = "a\033[2J\u009b\u007f\u202e\0\"|<img>\\ 設定 😀";
  private static final Column NAME = new Column("name", Column.Type.TEXT);
  private static final Column SIZE = new Column("size", Column.Type.BYTES);
  private static final Column ADDRESS = new Column("address", Column.Type.ADDRESS);

  private static String write(
      Format format, Screen screen, List<Column> columns, Object[]... rows) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TextOutput out = new TextOutput(bytes);
    RowWriter writer = format.open(columns, out, screen);
    Arrays.stream(rows).map(Arrays::asList).forEach(writer::write);
    writer.finish();
    out.flush();
    return bytes.toString(UTF_8);
  }

  private static Object[] row(Object... values) {
    return values;
  }

  private static String cell(Format format, Object value) {
    return write(format, Screen.NONE, List.of(NAME), row(value));
  }

  @Test
  void givesProgramsExactValues() {
    List<Column> columns = List.of(ADDRESS, SIZE, NAME);
    Object[][] rows = {row(0xCAFEL, 1536L, "a,\"b\"\n\tc"), row(-1L, -2L, null)};

    assertThat(write(Format.CSV, Screen.NONE, columns, rows))
        .isEqualTo("address,size,name\n0xcafe,1536,\"a,\"\"b\"\"\n\tc\"\n0xffffffffffffffff,-2,\n");
    assertThat(write(Format.TSV, Screen.NONE, columns, rows[0]))
        .isEqualTo("address\tsize\tname\n0xcafe\t1536\ta,\"b\"\\n\\tc\n");
    assertThat(write(Format.JSON, Screen.NONE, columns, rows))
        .isEqualTo(
            """
            [
            {"address":"0xcafe","size":1536,"name":"a,\\"b\\"\\n\\tc"},
            {"address":"0xffffffffffffffff","size":-2,"name":null}
            ]
            """);
    assertThat(write(Format.JSON, Screen.NONE, columns)).isEqualTo("[]\n");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DOT")
  void sendsNoControlCharacterToATerminal(Format format) {
    String written =
        write(
            format,
            Screen.NONE,
            List.of(new Column(HOSTILE, Column.Type.ANY)),
            row(List.of(HOSTILE)));

    assertThat(written).doesNotContainPattern("[\\p{Cc}\\u202e&&[^\n]]").contains("設定");
  }

  @Test
  void losesNothingInJson() throws IOException {
    try (JsonParser json = new JsonFactory().createParser(cell(Format.JSONL, HOSTILE + "\ud800"))) {
      json.nextToken();
      json.nextFieldName();

      assertThat(json.nextTextValue()).isEqualTo(HOSTILE + "\ud800");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1+1", "-1+1", "@SUM(1)", " =1+1"})
  void disarmsFormulas(String formula) {
    assertThat(cell(Format.CSV, formula)).isEqualTo("name\n'" + formula + "\n");
    assertThat(cell(Format.TSV, formula)).isEqualTo("name\n'" + formula + "\n");
  }

  @Test
  void keepsMarkdownCellsAsText() {
    assertThat(cell(Format.MARKDOWN, "<b>|![x](y)\n_JNI_GLOBAL"))
        .isEqualTo("| name |\n| --- |\n| \\<b>\\|!\\[x](y)<br>\\_JNI_GLOBAL |\n");
  }

  @Test
  void headsARowThatGoesDownwardsWithItsNumber() {
    List<Column> columns = List.of(new Column(Format.ROW_NUMBER, Column.Type.NUMBER), NAME);

    assertThat(
            write(Format.TABLE, new Screen(20, false), columns, row(1L, "com.example.shop.Order")))
        .isEqualTo("#1\nname  com.example\n      .shop.Order\n");
  }

  @Test
  void alignsWideCharactersAndDrawsBars() {
    String table =
        write(
            Format.TABLE,
            new Screen(24, false),
            List.of(NAME, SIZE),
            row("設定", 2048L),
            row("a\nb", 512L));

    assertThat(table)
        .isEqualTo(
            """
            name    size
            ────  ──────
            設定  2.0 KB ███████████
            a      512 B ██▊
            b
            """);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 41, 60, 80, 160})
  void fitsAnyTerminalWithoutCuttingNumbers(int width) {
    List<Column> columns = List.of(ADDRESS, NAME, new Column("advice", Column.Type.TEXT), SIZE);
    Object[] wide =
        row(
            0x12345678L,
            "設".repeat(90),
            "Clear the field when the screen goes. ".repeat(5) + "Done.",
            5L << 30);
    Object[] named = row(1L, "java.util.concurrent.ConcurrentHashMap$Node[]", null, 1L);

    String table = write(Format.TABLE, new Screen(width, true), columns, wide, named);

    assertThat(table.lines())
        .allMatch(line -> AttributedString.fromAnsi(line).columnLength() <= width);
    assertThat(table).contains("0x12345678", "5.0 GB", "Done.", "$Node[]");
  }

  @Test
  void keepsEachStackFrameOnOneLine() {
    String stack =
        "at java.util.concurrent.FutureTask.get(FutureTask.java:190)\nat a.B.c(Native Method)";

    assertThat(
            write(Format.TABLE, new Screen(46, false), List.of(NAME), row(stack), row("")).lines())
        .containsSequence(
            "at j.u.c.FutureTask.get(FutureTask.java:190)", "at a.B.c(Native Method)");
  }

  @Test
  void cutsNothingOfALoneRowOrInAFile() {
    String value = "x".repeat(500);

    assertThat(
            write(Format.TABLE, new Screen(40, false), List.of(NAME), row(value))
                .replaceAll("\\s", ""))
        .contains(value);
    assertThat(write(Format.TABLE, Screen.NONE, List.of(NAME), row(value), row("y")))
        .contains(value);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DOT")
  void streamsRatherThanHoldRowsBack(Format format) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    RowWriter writer = format.open(List.of(NAME), new TextOutput(bytes), Screen.NONE);

    for (int i = 0; i < 20_000; i++) {
      writer.write(List.of("row number " + i));
    }

    assertThat(bytes.toString(UTF_8)).contains("row number 10000");
  }
}
