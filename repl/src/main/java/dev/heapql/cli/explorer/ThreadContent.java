package dev.heapql.cli.explorer;

import dev.heapql.HeapObject;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.text.Quoted;
import dev.heapql.cli.text.Safe;
import java.util.List;
import java.util.Objects;

/** The sections of an object's page that only a thread has. */
final class ThreadContent {
  private static final int MOST_FRAMES = 300;

  /** How a query names the object. */
  private final String it;

  ThreadContent(long address) {
    this.it = Quoted.objectAt(address);
  }

  void facts(Section section) {
    List<Row> threads =
        isThread(section)
            ? section.query(
                "select name, state, app_frame, request, sql, waits_for, lock_owner from threads() t where t = "
                    + it)
            : List.of();
    if (threads.isEmpty()) {
      section.omit();
    } else {
      section.html.in(
          "dl.relations",
          () ->
              threads
                  .get(0)
                  .columns()
                  .forEach(column -> fact(section.widgets, column.name(), threads.get(0))));
    }
  }

  private static void fact(Widgets widgets, String column, Row thread) {
    String label = Widgets.words(column);
    if (thread.get(column) instanceof HeapObject object) {
      widgets.fact(label, () -> widgets.object(object));
    } else if (thread.get(column) != null) {
      widgets.fact(label, Safe.line(Widgets.text(thread, column)));
    }
  }

  void stack(Section section) {
    if (!isThread(section)) {
      section.omit();
      return;
    }
    List<Row> frames =
        section.query("select method, file, line, in_app, locals from frames(" + it + ")");
    if (frames.isEmpty()) {
      section.nothing("The dump records no stack for this thread.");
      return;
    }
    section.introduce(
        "The innermost call first, each with its locals. The application's own calls are bold.");
    section.html.in(
        "ol.card.stack",
        () ->
            frames.stream()
                .limit(MOST_FRAMES)
                .forEach(frame -> section.html.in("li", () -> frame(section, frame))));
    section.sayIfCut(MOST_FRAMES, frames.size(), "frame");
  }

  private static void frame(Section section, Row frame) {
    Html html = section.html;
    html.in(
        frame.getBoolean("in_app") ? "strong" : "span",
        () -> section.widgets.wrappable(Widgets.text(frame, "method")));
    if (frame.get("file") != null) {
      html.add(
          "span.address",
          " "
              + Safe.line(Widgets.text(frame, "file"))
              + (frame.get("line") == null ? "" : ":" + frame.get("line")));
    }
    for (Object local : (List<?>) Objects.requireNonNullElse(frame.get("locals"), List.of())) {
      if (local instanceof HeapObject object) {
        html.in(
            "div.local",
            () -> {
              section.widgets.object(object);
              html.add("span.address", " " + Widgets.bytes(object.retainedSize()));
            });
      }
    }
  }

  void locals(Section section) {
    if (isThread(section)) {
      new Listing(
              "select variable, value, "
                  + ObjectContent.retainedOf("value")
                  + " from thread_locals("
                  + it
                  + ") order by 3 desc",
              "retained",
              "")
          .writeExcerpt(section);
    } else {
      section.omit();
    }
  }

  private boolean isThread(Section section) {
    return section
        .read("select o instanceof java.lang.Thread yes from " + it + " o", Result::toList)
        .get(0)
        .getBoolean("yes");
  }
}
