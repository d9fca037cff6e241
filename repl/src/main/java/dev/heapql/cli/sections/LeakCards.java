package dev.heapql.cli.sections;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.heapql.HeapPath;
import dev.heapql.NoteCode;
import dev.heapql.NumberFormats;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.text.Quoted;
import dev.heapql.cli.text.Units;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects that should have been collected, a card with a trace for each cause. */
public final class LeakCards {
  private static final int MOST_CAUSES = 50;
  private static final int MOST_CLASSES = 10;
  private static final int OPEN_TRACES = 3;

  private final Section section;
  private final Html html;
  private final Widgets widgets;

  private LeakCards(Section section) {
    this.section = section;
    this.html = section.html;
    this.widgets = section.widgets;
  }

  public static void write(Section section) {
    List<LeakCause> causes = LeakCause.readAll(section);
    // Every server's report would open with this doubt, and readers would learn to skip them all.
    if (section.withdrawDoubt(NoteCode.NO_LIFECYCLE)) {
      if (!causes.isEmpty()) {
        new LeakCards(section).write(causes);
      }
      section.nothing(
          "Not checked: no class in this dump has a lifecycle, so only closed class loaders count here."
              + " To give yours one, put 'define destroyed on YourClass = …' in a file for --rules.");
    } else if (causes.isEmpty()) {
      section.foundNone(
          "No destroyed or watched object was found to be strongly reachable.", "leaks");
    } else {
      new LeakCards(section).write(causes);
    }
  }

  private void write(List<LeakCause> causes) {
    headline(causes, /* accepted= */ false);
    headline(causes, /* accepted= */ true);
    section.introduce(
        "Objects that should have been collected, and the references that retain them: one trace for each cause.");
    List<LeakCause> shown = causes.subList(0, Math.min(MOST_CAUSES, causes.size()));
    Map<Long, HeapPath> traces = tracesByAddress(shown);
    for (int i = 0; i < shown.size(); i++) {
      LeakCause cause = shown.get(i);
      HeapPath trace = requireNonNull(traces.get(cause.example()));
      boolean open = i < OPEN_TRACES && !cause.is("accepted");
      html.in("article.card", () -> card(cause, trace, open));
    }
    section.sayIfCut(shown.size(), causes.size(), "leak");
  }

  private void headline(List<LeakCause> all, boolean accepted) {
    List<LeakCause> causes =
        all.stream().filter(cause -> cause.is("accepted") == accepted).toList();
    List<Row> rows = causes.stream().flatMap(cause -> cause.classes().stream()).toList();
    if (!causes.isEmpty()) {
      section.headline(
          accepted ? Section.Tone.PLAIN : Section.Tone.ALARM,
          Units.count(causes.size(), accepted ? "accepted leak" : "leak"),
          (causes.size() == 1 ? "keeps " : "keep ")
              + sizeOf(rows)
              + " that should have been collected");
    }
  }

  /** One cause may leak a million objects, whose traces nobody will read. */
  private Map<Long, HeapPath> tracesByAddress(List<LeakCause> causes) {
    String addresses =
        causes.stream().map(cause -> Units.address(cause.example())).collect(joining(", "));
    Map<Long, HeapPath> traces = new HashMap<>();
    for (Row row :
        section.query(
            "select target.@address address, steps from leaks() where target.@address in ("
                + addresses
                + ")")) {
      traces.put(row.getLong("address"), requireNonNull(row.getPath("steps")));
    }
    return traces;
  }

  private void card(LeakCause cause, HeapPath trace, boolean open) {
    html.in(
        "header",
        () -> html.in("h3", () -> title(cause)).add("span.figure", sizeOf(cause.classes())));
    html.in("p.badges", () -> badges(cause));
    if (cause.classes().size() > 1) {
      classes(cause.classes());
    }
    html.add("p", cause.text("advice"));
    widgets.foldable(
        "Leak trace, through " + cause.text("suspect"), open, () -> widgets.trace(trace));
    if (cause.heldTwice().isPresent()) {
      otherHolder(trace, open);
    }
  }

  private void title(LeakCause cause) {
    if (cause.classes().size() == 1) {
      widgets.linkedClass(cause.text("class"));
    } else {
      html.text(Units.count(cause.classes().size(), "class") + ", through ")
          .add("code", cause.text("suspect"));
    }
  }

  private void classes(List<Row> classes) {
    List<Row> shown = classes.subList(0, Math.min(MOST_CLASSES, classes.size()));
    html.in("ul.victims", () -> shown.forEach(row -> html.in("li", () -> victim(row))));
    section.sayIfCut(shown.size(), classes.size(), "class");
  }

  private void victim(Row row) {
    html.text(NumberFormats.count(row.getLong("n")) + " × ");
    widgets.linkedClass(Widgets.text(row, "class"));
    html.text(", " + sizeOf(List.of(row)));
  }

  private static String sizeOf(List<Row> rows) {
    return Units.bytes(Widgets.sum(rows, "bytes"), Widgets.sum(rows, "native"));
  }

  private void badges(LeakCause cause) {
    html.add("span.badge.alarm", Widgets.words(cause.text("pattern")));
    if (cause.sum("n") > 1) {
      html.add("span.badge", Units.count(cause.sum("n"), "object"));
    }
    if (cause.heldTwice().isPresent()) {
      html.add("span.badge.warning", "Something else holds it too");
    }
    if (cause.is("accepted")) {
      html.add("span.badge", "Accepted");
    }
    if (cause.is("known_leak")) {
      html.add("span.badge", "Known leak in Android or a library");
    }
  }

  /** Of all the reasons why the object is held, the one that has least to do with the suspect. */
  private void otherHolder(HeapPath trace, boolean open) {
    String query = "all paths to " + Quoted.objectAt(trace.target().address());
    Set<String> suspects = linksOf(trace.steps().stream().filter(HeapPath.Step::suspect));
    section.read(query, Result::toList).stream()
        .map(row -> requireNonNull(row.getPath("steps")))
        .filter(path -> !linksOf(path.steps().stream()).containsAll(suspects))
        .min(
            Comparator.comparingLong(
                path -> linksOf(path.steps().stream()).stream().filter(suspects::contains).count()))
        .ifPresent(path -> widgets.foldable("What holds it too", open, () -> widgets.trace(path)));
    widgets.query(query);
  }

  private static Set<String> linksOf(Stream<HeapPath.Step> steps) {
    return steps
        .map(step -> step.reference() + " " + step.object().address())
        .collect(Collectors.toSet());
  }
}
