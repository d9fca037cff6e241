package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads things out of the pages' own markup. */
final class Markup {
  private Markup() {}

  /** The first group of each match, unescaped. */
  static List<String> all(String pattern, String page) {
    return Pattern.compile(pattern, Pattern.DOTALL)
        .matcher(page)
        .results()
        .map(match -> unescaped(match.group(1)))
        .toList();
  }

  /** What a reader sees. */
  static String textOf(String markup) {
    return unescaped(markup.replaceAll("(?s)<script>.*?</script>|<style>.*?</style>|<[^>]*>", ""));
  }

  static String section(String id, String page) {
    Matcher section = Pattern.compile("(?s)<section id=\"" + id + "\">.*?</section>").matcher(page);
    assertThat(section.find()).as("the section " + id).isTrue();
    return section.group();
  }

  private static String unescaped(String text) {
    return text.replace("&quot;", "\"")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
  }
}
