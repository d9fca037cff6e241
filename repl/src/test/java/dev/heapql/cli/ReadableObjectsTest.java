package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Terminals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values and objects as the formats, the shell and scripts give them. */
class ReadableObjectsTest {
  private static final Terminals TERMINAL = new Terminals(false, true, false, 80);
  private static final String CELLS =
      "select price, price * 2 twice, day, date(created) d, hits, fee from Sale";

  @TempDir Path folder;

  @Test
  void numbersStayNumbersInEachFormat() throws IOException {
    assertThat(query(CELLS, "jsonl").output())
        .isEqualTo(
            """
            {"price":-19.90,"twice":-39.80,"day":"2024-01-05","d":"2024-01-05","hits":7,\
            "fee":"Money[amount=1, currency=EUR]"}
            """);
    assertThat(query(CELLS, "csv").output())
        .endsWith("-19.90,-39.80,2024-01-05,2024-01-05,7,\"Money[amount=1, currency=EUR]\"\n");
    assertThat(query("select age(now() - 3days) a", "table").output()).contains("3.0 days");
  }

  @Test
  void aRuleCannotMakeAFormulaOfANumber() throws IOException {
    String rules = "define value on Money = amount; define text on Money = '=' + currency;";

    assertThat(query(rules + "select fee from Sale", "csv").output()).endsWith("\n'=EUR\n");
  }

  @Test
  void aTraceGivesTheDateThatIsAKey() throws IOException {
    assertThat(query("paths to elements(ValuesProgram.REVENUE)", "table").output())
        .contains("REVENUE[2024-01-05]");
  }

  @Test
  void rawWritesTheBytesAndNothingElse() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StdIo io =
        new StdIo(
            InputStream.nullInputStream(),
            out,
            new ByteArrayOutputStream(),
            Terminals.NONE,
            Map.of());
    String[] arguments = {ValuesProgram.dump(), "-e", "ValuesProgram.NOISE", "--format", "raw"};

    assertThat(Main.run(arguments, io)).isZero();
    assertThat(out.toByteArray()).isEqualTo(ValuesProgram.NOISE);
    assertThat(query("select ValuesProgram.BANNER", "raw").output())
        .isEqualTo(ValuesProgram.BANNER);
    assertThat(query("select json(fee) from Sale", "raw").output())
        .isEqualTo("{\"amount\":1,\"currency\":\"EUR\"}");
  }

  @Test
  void rawSendsNoControlCharacterToATerminal() throws IOException {
    assertThat(rawOnTerminal("select ValuesProgram.BANNER").output())
        .isEqualTo("héllo \\u001b[2J\n€\n");
    Run binary = rawOnTerminal("select ValuesProgram.NOISE");
    assertThat(binary.error(2)).contains("no text", "> FILE");
    assertThat(binary.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select text from strings()       | several rows
          select id from Sale where id = 0 | no row
          select id, price from Sale       | several columns
          select tags[3] from Sale         | the value is null
          select tags from Sale            | json(x)
          """)
  void rawRefusesAllButOneValue(String query, String message) throws IOException {
    Run run = query(query, "raw");

    assertThat(run.error(2)).contains(message);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void scriptsReadMapsAndValues() throws IOException {
    String script =
        """
        const sale = heap.query('Sale').first().object, tags = sale.tags;
        print(tags.get('channel'), tags.get(3), tags.get('none'), tags.has(3), tags.has(4), tags.size);
        print([...tags.keys()], [...tags.values()], new Map(tags.entries()).size);
        tags.forEach((value, key) => print(key, value));
        print(heap.query('select ValuesProgram.REVENUE r').first().r.get('2024-01-05') + 1);
        print(sale.price < -19, sale.hits + 1, sale.hits.value, `${sale.price}`, sale.day == '2024-01-05');
        print(new Date(sale.created).getTime());
        print(JSON.stringify(sale));
        print(JSON.stringify(heap.query('select id, fee, day + 1day next from Sale')));
        """;
    Path file = Files.writeString(folder.resolve("script.js"), script);

    assertThat(Run.of(ValuesProgram.dump(), "-f", file.toString()).output())
        .isEqualTo(
            """
            web null undefined true false 2
            ["channel",3] ["web",null] 2
            channel web
            3 null
            2.5
            true 8 7 -19.90 true
            1704450600000
            {"id":"9223372036854775807","price":-19.9,"day":"2024-01-05",\
            "created":"2024-01-05T10:30:00Z","hits":7,"fee":{"amount":1,"currency":"EUR"},\
            "tags":{"3":null,"channel":"web"}}
            [{"id":"9223372036854775807","fee":{"amount":1,"currency":"EUR"},"next":"2024-01-06"}]
            """);
  }

  private static Run query(String query, String format) throws IOException {
    return Run.of(ValuesProgram.dump(), "-e", query, "--format", format);
  }

  private static Run rawOnTerminal(String query) throws IOException {
    return Run.with("", TERMINAL, Map.of(), ValuesProgram.dump(), "-e", query, "--format", "raw");
  }
}
