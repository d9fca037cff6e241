package dev.heapql.cli.sections;

import dev.heapql.HeapPath;
import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The leak suspects, a card for each holder. Suspects under one field are one thing to fix. */
public final class SuspectCards {
  private SuspectCards() {}

  private record Holding(String holder, List<Row> suspects) {
    long bytes() {
      return Widgets.sum(suspects, "bytes");
    }

    double share() {
      return suspects.stream().mapToDouble(row -> row.getDouble("share")).sum();
    }
  }

  public static void write(Section section) {
    List<Holding> holdings =
        byHolder(
            section.query(
                "select share, bytes, count, class, holder, summary, path from suspects()"));
    if (holdings.isEmpty()) {
      section.foundNone(
          "No object, and no group of one class, retains a large share of the heap.", "suspects");
      return;
    }
    Holding largest = holdings.get(0);
    section.headline(
        Section.Tone.PLAIN,
        NumberFormats.percent(largest.share()),
        "of the heap is held by " + largest.holder());
    section.introduce(
        "Leak suspects: the few places where memory accumulates. No byte counts for two of them.");
    for (Holding holding : holdings) {
      section.html.in("article.card", () -> card(section, holding, holding.equals(largest)));
    }
  }

  private static List<Holding> byHolder(List<Row> suspects) {
    return suspects.stream()
        .collect(
            Collectors.groupingBy(
                SuspectCards::holderOrClass, LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> new Holding(group.getKey(), group.getValue()))
        .sorted(Comparator.comparingLong(Holding::bytes).reversed())
        .toList();
  }

  private static String holderOrClass(Row suspect) {
    return suspect.get("holder") == null
        ? "instances of " + suspect.get("class")
        : Widgets.text(suspect, "holder");
  }

  private static void card(Section section, Holding holding, boolean open) {
    Html html = section.html;
    String figure = Widgets.bytes(holding.bytes()) + " · " + NumberFormats.percent(holding.share());
    html.in("header", () -> html.add("h3.code", holding.holder()).add("span.figure", figure));
    section.widgets.bar(holding.share());
    for (Row suspect : holding.suspects()) {
      html.add("p", Widgets.text(suspect, "summary"));
      if (suspect.get("path") instanceof HeapPath path) {
        section.widgets.foldable("Path from a GC root", open, () -> section.widgets.trace(path));
      }
    }
  }
}
