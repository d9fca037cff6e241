package dev.heapql.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the examples out of a page of the manual. */
final class Manual {
  private Manual() {}

  /** The contents of the fenced blocks in this language. */
  static List<String> blocks(String page, String language) throws IOException {
    String text = Files.readString(Path.of("../docs", page));
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```$")
        .matcher(text)
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
