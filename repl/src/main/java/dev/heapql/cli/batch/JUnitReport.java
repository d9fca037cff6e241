package dev.heapql.cli.batch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.heapql.cli.run.Check;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Safe;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes checks in the JUnit XML that CI servers read: a suite to a dump, a case to a check. */
public final class JUnitReport {
  private final Path file;

  /** Fails now, and not after a long run, if the report would be lost or would destroy a file. */
  public JUnitReport(Path file) {
    this.file = file;
    try {
      if (Files.isDirectory(file) || (Files.isRegularFile(file) && !isEmptyOrXml(file))) {
        throw Failure.wrongCall("--junit would overwrite " + file + ", which is not a report");
      }
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw Failure.cannot("write " + file, e);
    }
  }

  private static boolean isEmptyOrXml(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      int first = in.read();
      return first == -1 || first == '<';
    }
  }

  public void write(List<Check> checks) {
    try {
      Files.write(file, toXml(checks).getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw Failure.cannot("write " + file, e);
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
    for (Map.Entry<String, List<Check>> suite : suites.entrySet()) {
      startGroup(
          xml, "testsuite", suite.getKey().isEmpty() ? "heapql" : suite.getKey(), suite.getValue());
      for (Check check : suite.getValue()) {
        writeCase(xml, check);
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

  private static void writeCase(XMLStreamWriter xml, Check check) throws XMLStreamException {
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("name", Safe.line(check.name()));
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
