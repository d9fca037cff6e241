package dev.heapql.cli.explorer;

import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Table;
import dev.heapql.cli.text.Units;

/**
 * The rows of one of the explorer's own queries, as a table.
 *
 * @param query it has no limit
 * @param barColumn the column whose figures are also drawn, or empty
 * @param whenEmpty what it means if there are no rows. If this is empty, the section is left out
 * @param hiddenColumn one that only the links need, or empty
 */
record Listing(String query, String barColumn, String whenEmpty, String hiddenColumn) {
  private static final int EXCERPT_ROWS = 12;

  Listing(String query, String barColumn, String whenEmpty) {
    this(query, barColumn, whenEmpty, "");
  }

  /** A page of the rows, with links to the others. */
  void writePage(Section section, Url url) {
    Paging paging = new Paging(url);
    String sorted = paging.sorted(query);
    section.cite(sorted);
    RowWindow window = RowWindow.read(section, sorted, paging.skipped(), paging.size());
    if (window.rows().isEmpty()) {
      paging.writeNone(section, whenEmpty);
      return;
    }
    new Table(section, window.rows(), barColumn, paging.headingsFor(window))
        .writeFilledColumnsBut(hiddenColumn);
    paging.writeLinks(section.html, window);
  }

  /** The first few rows, with a link to them all. */
  void writeExcerpt(Section section) {
    writeExcerpt(section, EXCERPT_ROWS);
  }

  void writeExcerpt(Section section, int size) {
    section.cite(query);
    RowWindow window = RowWindow.read(section, query, 0, size);
    if (window.rows().isEmpty() && whenEmpty.isEmpty()) {
      section.omit();
    } else if (window.rows().isEmpty()) {
      section.foundNone(whenEmpty, "rows");
    } else {
      new Table(
              section,
              window.rows(),
              barColumn,
              window.hasMore() ? Table.Headings.FIXED : Table.Headings.LOCAL)
          .writeFilledColumnsBut(hiddenColumn);
    }
    if (window.hasMore()) {
      section.html.in(
          "div.pager",
          () -> {
            section.html.add("span", "The first " + Units.count(size, "row"));
            section.widgets.action("All rows →", new Destination.Answer(query));
          });
    }
  }
}
