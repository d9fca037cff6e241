import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Prints the tests that Surefire and Failsafe report as skipped, by reason: those that are disabled
 * here, and those whose assumption failed. Run it from the top of the checkout.
 */
final class SkippedTests {
  public static void main(String[] arguments) throws Exception {
    DocumentBuilder parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
    SortedMap<String, SortedSet<String>> testsByReason = new TreeMap<>();
    List<Path> reports = reports();
    for (Path report : reports) {
      NodeList skips = parser.parse(report.toFile()).getElementsByTagName("skipped");
      for (int i = 0; i < skips.getLength(); i++) {
        Element skip = (Element) skips.item(i);
        Element test = (Element) skip.getParentNode();
        testsByReason
            .computeIfAbsent(reasonOf(skip), reason -> new TreeSet<>())
            .add(test.getAttribute("classname") + " " + test.getAttribute("name"));
      }
    }
    if (testsByReason.isEmpty()) {
      System.out.println("No test was skipped in the " + reports.size() + " classes that ran.");
    }
    testsByReason.forEach(
        (reason, tests) -> {
          System.out.println("Skipped: " + reason);
          tests.forEach(test -> System.out.println("  " + test));
        });
  }

  private static List<Path> reports() throws IOException {
    var isReport =
        Path.of("").getFileSystem().getPathMatcher("glob:./*/target/*-reports/TEST-*.xml");
    try (Stream<Path> files = Files.find(Path.of("."), 4, (file, any) -> isReport.matches(file))) {
      return files.toList();
    }
  }

  /** A disabled test has a message. A failed assumption has a stack trace, which starts with it. */
  private static String reasonOf(Element skip) {
    String text = skip.hasAttribute("message") ? skip.getAttribute("message") : skip.getTextContent();
    return text.lines()
        .findFirst()
        .orElse("no reason given")
        .replaceFirst("^([\\w.]+Exception: )?(Assumption failed: )?", "");
  }
}
