package dev.heapql.cli.report;

import static java.util.stream.Collectors.joining;

import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Medium;
import dev.heapql.cli.text.Quoted;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A page to share: it links nowhere, tells no folder, and says how to run each query again. */
record ReportMedium(ReportOptions options, List<String> definitions) implements Medium {
  /** A page to share does not tell the folders of its inputs. */
  static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  @Override
  public Optional<String> linkTo(Destination destination) {
    return Optional.empty();
  }

  /** The command that opens the dump as the report did, with the user's definitions. */
  String command() {
    Stream<String> statements = definitions.stream().flatMap(text -> Stream.of("-e", text));
    return Stream.concat(options.opening().stream(), statements)
        .map(Quoted::forShell)
        .collect(joining(" "));
  }

  @Override
  public Optional<String> commandFor(String query) {
    return Optional.of(command() + " -e " + Quoted.forShell(query));
  }

  @Override
  public String published(String text) {
    return options
        .gcLog()
        .map(
            log ->
                text.replace(log.toString(), nameOf(log))
                    .replace(GcSection.LOG, Quoted.forQuery(nameOf(log))))
        .orElse(text);
  }

  @Override
  public boolean previewsObjects() {
    return false;
  }
}
