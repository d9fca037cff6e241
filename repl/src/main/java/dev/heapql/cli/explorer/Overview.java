package dev.heapql.cli.explorer;

import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.sections.DumpFacts;
import dev.heapql.cli.sections.FindingCards;
import dev.heapql.cli.sections.LeakCards;
import dev.heapql.cli.sections.SuspectCards;
import dev.heapql.cli.sections.TreeOutline;
import java.util.List;
import java.util.Locale;

/** The views of the whole dump, in the order of the menu. */
enum Overview {
  FINDINGS,
  SUSPECTS,
  LEAKS,
  MAP,
  HISTOGRAM,
  THREADS,
  BITMAPS,
  GROWTH,
  DUPLICATES,
  WASTE,
  BUFFERS,
  LOADERS;

  /** The explorer opens on the findings. */
  Url url() {
    return Url.of(this == FINDINGS ? "" : name().toLowerCase(Locale.ROOT));
  }

  String title() {
    return this == MAP ? "Dominator map" : Widgets.words(name());
  }

  PagePlan plan(Url url) {
    PagePlan.Part own = new PagePlan.Part("result", "", section -> write(section, url));
    PagePlan.Part summary =
        new PagePlan.Part("summary", "Summary", section -> new DumpFacts().read(section));
    return new PagePlan(url, title(), this == FINDINGS ? List.of(own, summary) : List.of(own));
  }

  private void write(Section section, Url url) {
    switch (this) {
      case FINDINGS -> FindingCards.write(section);
      case SUSPECTS -> SuspectCards.write(section);
      case LEAKS -> LeakCards.write(section);
      case MAP -> TreeOutline.ofHeap(section);
      case HISTOGRAM -> Listings.histogram(section, url);
      case THREADS -> Listings.threads(section, url);
      case BITMAPS -> BitmapGallery.write(section, url);
      case GROWTH -> Listings.growth(section, url);
      case DUPLICATES -> Listings.duplicates(section);
      case WASTE -> Listings.waste(section, url);
      case BUFFERS -> Listings.buffers(section, url);
      case LOADERS -> Listings.loaders(section, url);
    }
  }
}
