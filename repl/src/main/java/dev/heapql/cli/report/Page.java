package dev.heapql.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.cli.text.Resources;
import dev.heapql.cli.text.Safe;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The page around the sections.
 *
 * @param title the name of the dump, or of the GC log if there is none
 */
record Page(String title, DumpFacts facts, List<Section> sections, ReportOptions options) {
  /** How the page of every version begins, and no other does. */
  static final Pattern SIGNATURE =
      Pattern.compile(
          "(?s)\uFEFF?<!DOCTYPE html>.*Content-Security-Policy.* · HeapQL report</title>");

  /** The page may run its own script and style, known by their hashes, and can load nothing. */
  private static final String POLICY =
      "default-src 'none'; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'";

  String render() {
    String style = resource("report.css") + resource("tree.css");
    String script = resource("report.js") + resource("tree.js");
    Html head = new Html();
    head.addVoid("meta", "charset", "utf-8");
    head.addVoid(
        "meta",
        "http-equiv",
        "Content-Security-Policy",
        "content",
        POLICY.formatted(hash(style), hash(script)));
    head.addVoid("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    head.add("title", Safe.line(title) + " · HeapQL report");
    Html body = new Html();
    body.in("nav", () -> navigation(body)).in("main", () -> content(body));
    return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>%s\n<style>%s</style></head>\n<body>%s\n<script>%s</script></body>\n</html>\n"
        .formatted(head, style, body, script);
  }

  private void navigation(Html html) {
    html.add("span.brand", "HeapQL");
    sections.forEach(section -> html.add("a", section.title, "href", "#" + section.id));
  }

  private void content(Html html) {
    html.in("header.top", () -> heading(html));
    facts
        .damage()
        .ifPresent(
            damage -> html.in("p.damage", List.of("role", "alert"), () -> damage(html, damage)));
    if (options.showsText()) {
      html.in(
          "p.caution",
          () ->
              html.add("strong", "This report quotes the heap. ")
                  .text(
                      "Its strings, map keys, thread names and system properties may be secrets."));
    }
    html.in("ul.findings", () -> findings(html));
    List<Section> doubtful =
        sections.stream().filter(section -> !section.doubts().isEmpty()).toList();
    if (!doubtful.isEmpty()) {
      html.in("p.caution", () -> undecided(html, doubtful));
    }
    sections.forEach(
        section -> html.in("section", List.of("id", section.id), () -> section(html, section)));
    String privacy =
        options.showsText()
            ? ""
            : " It names classes, fields and enum constants, and leaves out the heap's text and numbers, and all but the harmless part of threads' names.";
    html.add("footer", "Made by HeapQL " + options.version() + "." + privacy);
  }

  private void heading(Html html) {
    html.add("p.kicker", "Memory report").add("h1", Safe.line(title));
    html.add("p.origin", String.join(" · ", facts.origin()));
  }

  private static void damage(Html html, String damage) {
    html.add("strong", "This dump is damaged. ");
    html.text("Sizes may be too low and leaks may be missing: " + damage + ".");
  }

  private static void undecided(Html html, List<Section> doubtful) {
    html.add("strong", "Not all could be decided. ")
        .text("The findings may miss something. The doubts are under ");
    for (int i = 0; i < doubtful.size(); i++) {
      Section section = doubtful.get(i);
      html.add("a", section.title, "href", "#" + section.id)
          .text(i < doubtful.size() - 1 ? ", " : ".");
    }
  }

  private void findings(Html html) {
    for (Section.Tone tone : Section.Tone.values()) {
      for (Section section : sections) {
        section.findings().stream()
            .filter(finding -> finding.tone() == tone)
            .forEach(finding -> finding(html, finding, section));
      }
    }
  }

  private static void finding(Html html, Section.Finding finding, Section section) {
    html.in(
        "li." + finding.tone().name().toLowerCase(Locale.ROOT),
        () ->
            html.in(
                "a",
                List.of("href", "#" + section.id),
                () -> html.add("strong", finding.figure()).text(" ").add("span", finding.text())));
  }

  private void section(Html html, Section section) {
    html.add("h2", section.title);
    for (String doubt : section.doubts()) {
      html.in("p.caution.doubt", () -> html.add("strong", "Doubt: ").text(withoutFolders(doubt)));
    }
    html.add(section.html);
    section.notes().forEach(note -> html.add("p.note", "Note: " + withoutFolders(note)));
    for (String query : section.queries()) {
      html.in("div.query", () -> html.add("code", withLogNamed(query)));
    }
  }

  private String withLogNamed(String query) {
    return options
        .gcLog()
        .map(log -> query.replace(GcSection.LOG, literal(Report.nameOf(log))))
        .orElse(query);
  }

  private String withoutFolders(String note) {
    return options
        .gcLog()
        .map(log -> note.replace(log.toString(), Report.nameOf(log)))
        .orElse(note);
  }

  private static String literal(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** A browser hashes what it has parsed, in which every line ends with a line feed. */
  private static String resource(String name) {
    return Resources.read(Page.class, name).replace("\r\n", "\n");
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
