package dev.heapql.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.TextOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ResultOutputTest {
  private static final String ALPHABET = "ab _=-@,;\"'\\|<\n\t\0\u007f\u009bé設\ud83d\ude00";

  @AutoClose private final Heap heap = Heap.open(Path.of("../examples/sample.hprof"));

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DOT")
  void batchesGiveTheBytesThatSingleRowsDo(Format format) {
    List<Result> results =
        List.of(
            heap.query(
                "select o, o.address, o.class, o.retained / 3, o.root_kinds from objects() o"),
            valuesOf(randomTexts()));

    for (Result result : results) {
      String byRow =
          written(format, result, writer -> result.forEach(row -> writer.write(Cells.of(row))));
      assertThat(inBatches(format, result)).isEqualTo(byRow);
    }
  }

  @Test
  void aParserReadsBackEveryText() throws IOException {
    List<String> texts = randomTexts();
    List<String> read = new ArrayList<>();
    try (JsonParser json =
        new JsonFactory().createParser(inBatches(Format.JSON, valuesOf(texts)))) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          read.add(json.getText());
        }
      }
    }

    assertThat(read).isEqualTo(texts);
  }

  @Test
  void printsNumbersAsJavaDoes() {
    Random random = new Random(1);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TextOutput out = new TextOutput(bytes);
    StringBuilder expected = new StringBuilder();
    LongStream.concat(
            LongStream.of(0, 9, 10, 15, 16, -1, Long.MAX_VALUE, Long.MIN_VALUE),
            random.longs(20_000).map(number -> number >> random.nextInt(Long.SIZE)))
        .forEach(
            number -> {
              out.print(number);
              out.printHex(number);
              expected.append(number).append(Long.toHexString(number));
            });
    out.flush();

    assertThat(bytes.toString(UTF_8)).isEqualTo(expected.toString());
  }

  /** Mostly short. A few are as long as the output's buffer, or longer than an encoded batch. */
  private static List<String> randomTexts() {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(4), 0, ALPHABET.length())
          .forEach(at -> text.append(ALPHABET.charAt(at)));
      texts.add(text.toString());
    }
    for (int length = 65_533; length <= 65_537; length++) {
      texts.add(9_000, "x".repeat(length));
    }
    texts.add(15_000, "x".repeat(3 << 20));
    return texts;
  }

  private Result valuesOf(List<String> texts) {
    return heap.prepare("select t from $texts t").with("texts", texts).run();
  }

  private static String inBatches(Format format, Result result) {
    return written(
        format, result, writer -> new ResultOutput(result, format).writeTo(() -> writer, () -> {}));
  }

  private static String written(Format format, Result result, Consumer<RowWriter> writeRows) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TextOutput out = new TextOutput(bytes);
    RowWriter writer = format.open(result.columns(), out, Screen.NONE);
    writeRows.accept(writer);
    writer.finish();
    out.flush();
    return bytes.toString(UTF_8);
  }
}
