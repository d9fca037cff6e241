package dev.heapql.cli.explorer;

import dev.heapql.Column;
import dev.heapql.NumberFormats;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Table;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which page of a result a URL asks for, and in which order; and the links that change either. */
record Paging(Url url, int size) {
  static final String PAGE = "page";

  /** A column's number, from 1. It is negative for the largest first. */
  private static final String SORT = "sort";

  private static final int USUAL_SIZE = 100;

  private static final Set<Column.Type> UNORDERED =
      Set.of(Column.Type.OBJECT, Column.Type.PATH, Column.Type.LIST, Column.Type.ANY);

  Paging(Url url) {
    this(url, USUAL_SIZE);
  }

  long skipped() {
    return (page() - 1L) * size;
  }

  boolean isSorted() {
    return sort() != 0;
  }

  /** The query in the order that the URL asks for. */
  String sorted(String query) {
    return isSorted()
        ? "select * from (" + query + ") order by " + Math.abs(sort()) + (sort() < 0 ? " desc" : "")
        : query;
  }

  /** A result that fits on one page is sorted by the page's script. */
  Table.Headings headingsFor(RowWindow window) {
    boolean isWhole = !window.hasMore() && page() == 1 && !isSorted();
    return isWhole ? Table.Headings.LOCAL : new SortLinks(window.rows().get(0).columns());
  }

  void writeLinks(Html html, RowWindow window) {
    String range =
        NumberFormats.count(skipped() + 1)
            + " to "
            + NumberFormats.count(skipped() + window.rows().size());
    boolean isWhole = page() == 1 && !window.hasMore();
    html.in(
        "div.pager",
        () -> {
          html.add("span", isWhole ? Units.count(window.rows().size(), "row") : "Rows " + range);
          if (page() > 1) {
            html.add("a.action", "← Previous", "rel", "prev", "href", urlOfPage(page() - 1));
          }
          if (window.hasMore()) {
            html.add("a.action", "Next →", "rel", "next", "href", urlOfPage(page() + 1));
          }
        });
  }

  /** Says why there are no rows. */
  void writeNone(Section section, String proven) {
    if (page() > 1) {
      section.nothing("The rows end before this page.");
    } else {
      section.foundNone(proven, "rows");
    }
  }

  private String urlOfPage(int page) {
    return url.with(PAGE, page == 1 ? "" : Integer.toString(page)).toString();
  }

  private int page() {
    return Math.max(1, url.number(PAGE, 1));
  }

  private int sort() {
    return url.number(SORT, 0);
  }

  private final class SortLinks implements Table.Headings {
    private final List<Column> columns;

    SortLinks(List<Column> columns) {
      this.columns = columns;
    }

    @Override
    public void write(Html html, int column, String title) {
      html.link(sortedBy(column), () -> html.text(title));
    }

    @Override
    public List<String> attributes(int column) {
      return Math.abs(sort()) == column + 1
          ? List.of("aria-sort", sort() < 0 ? "descending" : "ascending")
          : List.of();
    }

    private Optional<String> sortedBy(int index) {
      Column column = columns.get(index);
      if (UNORDERED.contains(column.type()) || column.name().equals("stack")) {
        return Optional.empty();
      }
      int first = Cells.isQuantity(column) ? -(index + 1) : index + 1;
      int next = sort() == first ? -first : first;
      return Optional.of(url.with(PAGE, "").with(SORT, Integer.toString(next)).toString());
    }
  }
}
