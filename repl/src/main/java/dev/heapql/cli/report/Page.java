package dev.heapql.cli.report;

import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.PageAssets;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.sections.DumpFacts;
import dev.heapql.cli.text.Safe;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The page around the sections.
 *
 * @param title the name of the dump, or of the GC log if there is none
 */
record Page(String title, DumpFacts facts, List<Section> sections, ReportMedium medium) {
  /** How the page of every version begins, and no other does. */
  static final Pattern SIGNATURE =
      Pattern.compile(
          "(?s)\uFEFF?<!DOCTYPE html>.*Content-Security-Policy.* · HeapQL report</title>");

  String render() {
    PageAssets assets = PageAssets.of(Page.class, "report");
    Html body = new Html();
    body.in("nav", () -> navigation(body)).in("main", () -> content(body));
    return assets.opening(title + " · HeapQL report", assets.policy() + "; form-action 'none'")
        + "<body>"
        + body
        + "\n"
        + assets.scriptElement()
        + "</body>\n</html>\n";
  }

  private void navigation(Html html) {
    html.add("span.brand", "HeapQL");
    sections.forEach(section -> html.add("a", section.title, "href", "#" + section.id));
  }

  private void content(Html html) {
    ReportOptions options = medium.options();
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
    html.in("ul.findings", () -> headlines(html));
    List<Section> doubtful = sections.stream().filter(Section::hasDoubts).toList();
    if (!doubtful.isEmpty()) {
      html.in("p.caution", () -> undecided(html, doubtful));
    }
    sections.forEach(section -> section.writeTo(html));
    html.in("aside.repeat", () -> howToRepeat(html));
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

  private void headlines(Html html) {
    for (Section.Tone tone : Section.Tone.values()) {
      for (Section section : sections) {
        section.headlines().stream()
            .filter(headline -> headline.tone() == tone)
            .forEach(headline -> headline(html, headline, section));
      }
    }
  }

  private static void headline(Html html, Section.Headline headline, Section section) {
    html.in(
        "li." + headline.tone().name().toLowerCase(Locale.ROOT),
        () ->
            html.in(
                "a",
                List.of("href", "#" + section.id),
                () ->
                    html.add("strong", headline.figure()).text(" ").add("span", headline.text())));
  }

  private void howToRepeat(Html html) {
    html.add(
        "p.note",
        "The queries on this page depend on this command's flags and definitions. Add -e and a query to it:");
    html.add("code", medium.command());
  }
}
