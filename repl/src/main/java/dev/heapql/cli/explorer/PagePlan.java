package dev.heapql.cli.explorer;

import dev.heapql.cli.page.Section;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the page at a URL consists of.
 *
 * @param parts in the order in which they are sent. The others add to the first, so the page ends
 *     if that fails
 */
record PagePlan(Url url, String title, List<Part> parts) {
  /** A section that is yet to be written. */
  record Part(String id, String title, Consumer<Section> writer) {}

  /** A page of one section. */
  static PagePlan of(Url url, String title, Consumer<Section> writer) {
    return new PagePlan(url, title, List.of(new Part("result", "", writer)));
  }

  /** Whether the page runs statements that the user wrote. */
  boolean isTyped() {
    return url.view().equals("query");
  }
}
