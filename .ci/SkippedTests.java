import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Prints, by reason, the tests and classes that were disabled or whose assumption failed. It takes
 * a folder of JUnit's reports, in the event format of Open Test Reporting.
 */
final class SkippedTests {
  private final SortedMap<String, SortedSet<String>> testsByReason = new TreeMap<>();

  public static void main(String[] arguments) throws Exception {
    DocumentBuilder parser = DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder();
    SkippedTests skipped = new SkippedTests();
    List<Path> reports = reportsIn(Path.of(arguments[0]));
    for (Path report : reports) {
      skipped.read(parser.parse(report.toFile()).getDocumentElement());
    }
    if (skipped.testsByReason.isEmpty()) {
      System.out.println(reports.isEmpty() ? "No test ran." : "No other test was skipped.");
    }
    skipped.testsByReason.forEach(
        (reason, tests) -> {
          System.out.println("Skipped: " + reason);
          tests.forEach(test -> System.out.println("  " + test));
        });
  }

  private static List<Path> reportsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".xml")).toList();
    }
  }

  private void read(Element events) {
    // A name starts with those of its parents, which start first. Only a test engine has none.
    Map<String, String> names = new HashMap<>();
    for (Element started : descendants(events, "started")) {
      String parent = names.get(started.getAttribute("parentId"));
      String name = parent == null ? "" : parent + " " + started.getAttribute("name");
      names.put(started.getAttribute("id"), name);
    }
    for (Element finished : descendants(events, "finished")) {
      descendants(finished, "result").stream()
          .flatMap(result -> reasonForSkip(result).stream())
          .map(reason -> testsByReason.computeIfAbsent(reason, absent -> new TreeSet<>()))
          .forEach(tests -> tests.add(names.get(finished.getAttribute("id")).strip()));
    }
  }

  /** A disabled test has a reason. A failed assumption has a stack trace that starts with one. */
  private static Optional<String> reasonForSkip(Element result) {
    if (!List.of("SKIPPED", "ABORTED").contains(result.getAttribute("status"))) {
      return Optional.empty();
    }
    String line = result.getTextContent().strip().lines().findFirst().orElse("no reason given");
    return Optional.of(line.replaceFirst("^([\\w.]+Exception: )?(Assumption failed: )?", ""));
  }

  private static List<Element> descendants(Element parent, String name) {
    NodeList nodes = parent.getElementsByTagNameNS("*", name);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }
}
