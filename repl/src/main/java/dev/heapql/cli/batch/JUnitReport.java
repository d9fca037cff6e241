package dev.heapql.cli.batch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.heapql.OutputFile;
import dev.heapql.cli.run.Check;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.ReportFiles;
import dev.heapql.cli.text.Safe;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes checks in the JUnit XML that CI servers read: a suite to a dump, a case to a check. */
public final class JUnitReport {
  /** How the report of every version begins. */
  private static final Pattern SIGNATURE =
      Pattern.compile("\uFEFF?<\\?xml [^>]*>\\s*<testsuites name=\"heapql\" ");

  private final OutputFile file;

  /**
   * Fails now, and not after a long run, if the report would destroy a file.
   *
   * @param others the files that the run reads or writes beside this one
   */
  public JUnitReport(Path file, List<Path> others) {
    this.file = ReportFiles.claim("--junit", file, SIGNATURE, others);
  }

  /** Whether a run has left a report in this file. */
  public static boolean isAt(Path path) {
    return Files.isRegularFile(path)
        && !OutputFile.at(path)
            .replacing(start -> SIGNATURE.matcher(start).lookingAt())
            .isBlocked();
  }

  /** Takes the place of the last run's report, so that a run that is killed cannot seem to pass. */
  public void markUnfinished() {
    if (!file.isStream()) {
      write(List.of(Check.error("", "", Failure.usage("the run did not finish"))), List.of());
    }
  }

  /** Writes the checks that were made on some dumps. */
  public void write(List<Check> checks, List<Path> dumps) {
    try {
      byte[] xml = toXml(checks).getBytes(StandardCharsets.UTF_8);
      file.madeFrom(dumps).write(stream -> stream.write(xml));
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String toXml(List<Check> checks) throws XMLStreamException {
    StringWriter text = new StringWriter();
    XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
    xml.writeStartDocument("UTF-8", "1.0");
    startGroup(xml, "testsuites", "heapql", checks);
    Map<String, List<Check>> suites =
        checks.stream().collect(groupingBy(Check::dump, LinkedHashMap::new, toList()));
    CaseNames names =
        new CaseNames(suites.keySet().stream().filter(dump -> !dump.isEmpty()).count() > 1);
    for (Map.Entry<String, List<Check>> suite : suites.entrySet()) {
      startGroup(
          xml, "testsuite", suite.getKey().isEmpty() ? "heapql" : suite.getKey(), suite.getValue());
      for (Check check : suite.getValue()) {
        writeCase(xml, check, names.next(check));
      }
      xml.writeCharacters("\n");
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.close();
    return text + "\n";
  }

  private static void startGroup(
      XMLStreamWriter xml, String element, String name, List<Check> checks)
      throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    xml.writeAttribute("name", Safe.line(name));
    xml.writeAttribute("tests", Integer.toString(checks.size()));
    xml.writeAttribute("failures", count(checks, Check.Outcome.FAILED));
    xml.writeAttribute("errors", count(checks, Check.Outcome.ERROR));
    xml.writeAttribute(
        "time", seconds(checks.stream().map(Check::time).reduce(Duration.ZERO, Duration::plus)));
  }

  private static void writeCase(XMLStreamWriter xml, Check check, String name)
      throws XMLStreamException {
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("name", name);
    xml.writeAttribute("classname", Safe.line(check.file().isEmpty() ? "heapql" : check.file()));
    xml.writeAttribute("time", seconds(check.time()));
    if (check.outcome() != Check.Outcome.PASSED) {
      xml.writeStartElement(check.outcome() == Check.Outcome.FAILED ? "failure" : "error");
      xml.writeAttribute("message", Safe.line(check.name()));
      xml.writeCharacters(Safe.lines(check.details()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String count(List<Check> checks, Check.Outcome outcome) {
    return Long.toString(checks.stream().filter(check -> check.outcome() == outcome).count());
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }
}
