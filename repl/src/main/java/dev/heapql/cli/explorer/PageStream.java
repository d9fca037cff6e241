package dev.heapql.cli.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.HeapQlException;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.PageAssets;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.IndexProgress;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Sends a page: its frame at once, and each section as it is ready. While it waits it sends the
 * progress, which fails once the browser has stopped loading. That is what cancels a query.
 */
final class PageStream {
  private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(250);

  private final PagePlan plan;
  private final SectionCache sections;
  private final IndexProgress progress;
  private final OutputStream out;
  private final Set<String> toldDoubts = new HashSet<>();

  PageStream(PagePlan plan, SectionCache sections, IndexProgress progress, OutputStream out) {
    this.plan = plan;
    this.sections = sections;
    this.progress = progress;
    this.out = out;
  }

  void write(PageFrame frame) throws IOException, InterruptedException {
    send(frame.opening(plan));
    for (PagePlan.Part part : plan.parts()) {
      if (!write(part) && part.equals(plan.parts().get(0))) {
        break;
      }
    }
    send(frame.closing());
  }

  /** Returns whether the section could be made. */
  private boolean write(PagePlan.Part part) throws IOException, InterruptedException {
    Html html = new Html();
    try {
      Section section = await(part);
      if (!section.isOmittedAfter(toldDoubts)) {
        section.writeTo(html, toldDoubts);
      }
      send(html + PageAssets.ENHANCE_ELEMENT);
      return true;
    } catch (Failure failure) {
      html.in("section", List.of("id", part.id()), () -> explain(html, part, failure));
      send(html + PageAssets.ENHANCE_ELEMENT);
      return false;
    }
  }

  private Section await(PagePlan.Part part) throws IOException, InterruptedException {
    try (SectionCache.Pending pending = sections.open(plan, part)) {
      Optional<Section> section = pending.await(PROGRESS_INTERVAL);
      while (section.isEmpty()) {
        sendProgress();
        section = pending.await(PROGRESS_INTERVAL);
      }
      return section.get();
    }
  }

  private void sendProgress() throws IOException {
    Html html = new Html();
    html.in(
        "p.waiting",
        () ->
            progress
                .current()
                .ifPresentOrElse(
                    step ->
                        html.add("progress", "", "value", Double.toString(step.fraction()))
                            .text("Building the index: " + step),
                    () -> html.add("progress", "").text("Running the query")));
    send(html.toString());
  }

  private void explain(Html html, PagePlan.Part part, Failure failure) {
    if (!part.title().isEmpty()) {
      html.add("h2", part.title());
    }
    if (!plan.isTyped() && failure.getCause() instanceof HeapQlException e) {
      // Carets under a query that the user never wrote would only puzzle.
      html.add("p.damage", String.valueOf(e.getMessage()), "role", "alert");
      return;
    }
    List<String> attributes = new ArrayList<>(List.of("role", "alert"));
    if (failure.getCause() instanceof HeapQlException e && e.ruleFile().isEmpty()) {
      e.position()
          .ifPresent(
              at ->
                  attributes.addAll(
                      List.of("data-position", at.line() + " " + at.column() + " " + at.length())));
    }
    html.in("pre.damage", attributes, () -> html.text(failure.getMessage()));
  }

  private void send(String markup) throws IOException {
    out.write(markup.getBytes(UTF_8));
    out.flush();
  }
}
