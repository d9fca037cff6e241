package dev.heapql.cli.page;

import static java.util.stream.Collectors.joining;

import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The small things that sections are made of. */
public final class Widgets {
  private static final Pattern PART_OF_A_NAME = Pattern.compile("(?<=\\w{8})(?=[.$]\\w)");

  private static final Map<String, String> SPELLINGS =
      Map.of("jni", "JNI", "http", "HTTP", "sql", "SQL", "vm", "VM", "rxjava", "RxJava");
  private static final int PREVIEW_LENGTH = 120;

  private final Html html;
  private final Medium medium;

  public Widgets(Html html, Medium medium) {
    this.html = html;
    this.medium = medium;
  }

  /** A text column, with null as nothing. */
  public static String text(Row row, String column) {
    return Objects.requireNonNullElse(row.getString(column), "");
  }

  public static String bytes(long bytes) {
    return NumberFormats.bytes((double) bytes);
  }

  public static String signedBytes(long bytes) {
    return (bytes > 0 ? "+" : "") + bytes(bytes);
  }

  public static long sum(List<Row> rows, String column) {
    return rows.stream().mapToLong(row -> row.get(column) instanceof Long value ? value : 0).sum();
  }

  /** A constant such as {@code TIMED_WAITING}, or a column's name, as the start of a sentence. */
  public static String words(String name) {
    String lower = name.replace('_', ' ').toLowerCase(Locale.ROOT);
    String spelt =
        Arrays.stream(lower.split(" ", -1))
            .map(word -> SPELLINGS.getOrDefault(word, word))
            .collect(joining(" "));
    return spelt.isEmpty() ? spelt : Character.toUpperCase(spelt.charAt(0)) + spelt.substring(1);
  }

  /** A class's name, with its package faint. */
  public void className(String name) {
    int simple = name.lastIndexOf('.') + 1;
    html.in(
        "span.name",
        () -> {
          html.add("span.package", Safe.line(name.substring(0, simple))).addVoid("wbr");
          wrappable(name.substring(simple));
        });
  }

  /** The same, as a link to its instances. */
  public void linkedClass(String name) {
    html.link(medium.linkTo(new Destination.Instances(name)), () -> className(name));
  }

  /** An object by its class and address, as a link to its page. */
  public void object(HeapObject object) {
    html.link(medium.linkTo(new Destination.OfObject(object.address())), () -> identity(object));
    if (medium.previewsObjects()) {
      Preview.of(object, PREVIEW_LENGTH)
          .ifPresent(preview -> html.text(" ").add("span.preview", Safe.line(preview.toString())));
    }
  }

  public void identity(HeapObject object) {
    if (object.isClass()) {
      html.add("span.keyword", "class ");
      className(object.toString());
    } else {
      className(object.className());
      html.addVoid("wbr").add("span.address", "@" + Units.address(object.address()));
    }
  }

  /** A link to another view, where there are views. */
  public void action(String label, Destination destination) {
    medium.linkTo(destination).ifPresent(address -> html.add("a.action", label, "href", address));
  }

  /** A query that the reader can copy or open. */
  public void query(String query) {
    String shown = medium.published(query);
    html.in(
        "div.query",
        medium.commandFor(shown).map(command -> List.of("data-command", command)).orElse(List.of()),
        () -> {
          html.add("code", shown);
          action("Open", new Destination.Answer(query));
        });
  }

  /** A name from the code, which may wrap where its parts meet. */
  public void wrappable(String name) {
    List<String> parts = List.of(PART_OF_A_NAME.split(Safe.line(name), -1));
    html.text(parts.get(0));
    parts.subList(1, parts.size()).forEach(part -> html.addVoid("wbr").text(part));
  }

  /** A figure with its label, within a {@code dl}. */
  public void fact(String label, String value) {
    fact(label, () -> html.text(value));
  }

  public void fact(String label, Runnable value) {
    html.in("div", () -> html.add("dt", label).in("dd", value));
  }

  /** Content that the reader can fold away. */
  public void foldable(String title, boolean open, Runnable content) {
    html.in(
        "details",
        open ? List.of("open", "") : List.of(),
        () -> {
          html.add("summary", title);
          content.run();
        });
  }

  /** The page's policy forbids inline styles, and the width of a rectangle is not one. */
  public void bar(double percent) {
    html.in(
        "svg.bar",
        List.of("aria-hidden", "true"),
        () -> html.add("rect", "", "width", NumberFormats.percent(percent), "height", "100%"));
  }

  /** A leak trace, from the root down. */
  public void trace(HeapPath path) {
    html.in(
        "ol.trace",
        () -> {
          html.add("li.origin", Safe.line(path.origin()));
          path.steps()
              .forEach(step -> html.in(step.suspect() ? "li.suspect" : "li", () -> step(step)));
        });
  }

  private void step(HeapPath.Step step) {
    if (!step.reference().isEmpty()) {
      html.in("div.reference", () -> reference(step));
    }
    html.in("div.object", () -> object(step.object()));
    step.labels().forEach(label -> html.add("div.label", label));
  }

  private void reference(HeapPath.Step step) {
    html.add("code", step.reference());
    if (step.repeats() > 1) {
      html.add("span.remark", " ×" + NumberFormats.count(step.repeats()));
    }
    if (!step.remark().isEmpty()) {
      html.add("span.remark", " " + step.remark());
    }
    if (!step.strength().equals("STRONG")) {
      html.add("span.remark", " " + step.strength().toLowerCase(Locale.ROOT));
    }
    if (step.suspect()) {
      html.text(" ").add("span.badge.alarm", "suspect");
    }
  }
}
