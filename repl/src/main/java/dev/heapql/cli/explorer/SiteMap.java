package dev.heapql.cli.explorer;

import dev.heapql.cli.sections.TreeOutline;
import java.util.Arrays;
import java.util.Optional;

/** Says which page is at a URL. */
final class SiteMap {
  private SiteMap() {}

  static Optional<PagePlan> planOf(Url url) {
    if (url.view().equals("map") && !url.text(Url.ADDRESS).isEmpty()) {
      return Optional.of(
          PagePlan.of(
              url, "What it retains", section -> TreeOutline.ofObject(section, url.address())));
    }
    return switch (url.view()) {
      case "object" -> Optional.of(ObjectPage.plan(url));
      case "cleared" -> Optional.of(ClearingPage.plan(url));
      case "instances" ->
          Optional.of(PagePlan.of(url, "Instances", section -> Listings.instances(section, url)));
      case "query" ->
          Optional.of(PagePlan.of(url, "Query", section -> TypedQuery.write(section, url)));
      default ->
          Arrays.stream(Overview.values())
              .filter(view -> view.url().view().equals(url.view()))
              .findFirst()
              .map(view -> view.plan(url));
    };
  }
}
