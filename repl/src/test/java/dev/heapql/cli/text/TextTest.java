package dev.heapql.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.NumberFormats;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void groupsDigitsAsTheJdkDoes() {
    for (long number : new long[] {0, 999, 1000, -100, -1000, -123_456, Long.MIN_VALUE}) {
      assertThat(NumberFormats.count(number)).isEqualTo(String.format(Locale.ROOT, "%,d", number));
    }
  }

  @Test
  void roundsSizesIntoTheNextUnit() {
    assertThat(Stream.of(0, 1023, 1024, 1_048_575, -1536).map(NumberFormats::bytes))
        .containsExactly("0 B", "1023 B", "1.0 KB", "1.0 MB", "-1.5 KB");
  }

  @Test
  void writesNumbersForPeople() {
    assertThat(Units.count(1_234_567, "class")).isEqualTo("1,234,567 classes");
    assertThat(Units.count(1, "row")).isEqualTo("1 row");
    assertThat(Units.decimal(12_345_678.5)).isEqualTo("12345678.5");
    assertThat(Stream.of(0.25, 3.0, 61_000.0).map(NumberFormats::milliseconds))
        .containsExactly("0.25 ms", "3 ms", "61.0 s");
  }

  @Test
  void shortensAClassNameFromItsPackagesAndOtherTextFromItsEnd() {
    assertThat(
            Stream.of(22, 19, 16, 8).map(width -> Widths.shorten("java.util.HashMap$Node", width)))
        .containsExactly(
            "java.util.HashMap$Node", "j.util.HashMap$Node", "j.u.HashMap$Node", "…ap$Node");
    assertThat(Widths.shorten("java.util.HashMap$Node", 14)).isEqualTo("HashMap$Node");
    assertThat(Widths.shorten("someone@example.com", 8)).isEqualTo("someone…");
    assertThat(Widths.shorten(".Hidden.file.name", 8)).isEqualTo(".Hidden…");
  }

  @Test
  void aStackFrameKeepsItsMethod() {
    String frame = "com.acme.PriceService.quote(PriceService.java:42)";

    assertThat(Stream.of(44, 30, 12, 6).map(width -> Widths.shorten(frame, width)))
        .containsExactly(
            "c.a.PriceService.quote(PriceService.java:42)",
            "com.acme.PriceService.quote:42",
            "…ce.quote:42",
            "…quote");
  }

  @Test
  void wrapsALongNameBetweenItsParts() {
    assertThat(Widths.wrap("Scanner$Decode.this$0", 19))
        .containsExactly("Scanner$Decode", ".this$0");
    assertThat(Widths.wrap("at java.lang.Thread.run(Thread.java:1)", 24))
        .containsExactly("at java.lang.Thread.run", "(Thread.java:1)");
    assertThat(Widths.wrap("held by Thread.target", 15))
        .containsExactly("held by", "Thread.target");
  }

  @Test
  void wrapsBetweenWordsAndNeverInsideACharacter() {
    assertThat(Widths.wrap("one two three\n\n😀😀😀😀", 7))
        .containsExactly("one two", "three", "", "😀😀😀", "😀");
  }
}
