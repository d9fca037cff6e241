package dev.heapql.cli.explorer;

import static java.util.Objects.requireNonNull;

import dev.heapql.HeapObject;
import dev.heapql.Row;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Widgets;

/** Android's bitmaps, as pictures. */
final class BitmapGallery {
  private static final int PICTURES_ON_A_PAGE = 48;
  private static final String QUERY =
      "select object, width, height, bytes, holder, recycled from bitmaps()";

  private BitmapGallery() {}

  static void write(Section section, Url url) {
    Paging paging = new Paging(url, PICTURES_ON_A_PAGE);
    section.cite(QUERY);
    RowWindow window = RowWindow.read(section, QUERY, paging.skipped(), paging.size());
    if (window.rows().isEmpty()) {
      paging.writeNone(section, "The dump has no Android bitmaps.");
      return;
    }
    section.introduce("The largest first.");
    section.html.in(
        "div.gallery",
        () ->
            window
                .rows()
                .forEach(row -> section.html.in("figure.card", () -> figure(section, row))));
    paging.writeLinks(section.html, window);
  }

  /** Adds an object's picture, if it is a bitmap. */
  static void writePicture(Section section, HeapObject object) {
    if (object.className().equals("android.graphics.Bitmap")) {

      section.html.addVoid(
          "img.picture",
          "src",
          Url.ofObject("picture", object.address()).toString(),
          "loading",
          "lazy",
          "alt",
          "The bitmap");
    }
  }

  private static void figure(Section section, Row row) {
    Html html = section.html;
    HeapObject bitmap = requireNonNull(row.getObject("object"));
    writePicture(section, bitmap);
    String size =
        row.getBoolean("recycled")
            ? "recycled"
            : row.get("bytes") == null ? "size unknown" : Widgets.bytes(row.getLong("bytes"));
    html.in(
        "figcaption",
        () -> {
          html.add("div.figure", row.get("width") + " × " + row.get("height") + " · " + size);
          html.in("div", () -> section.widgets.object(bitmap));
          html.in("div.code", () -> section.widgets.wrappable(Widgets.text(row, "holder")));
        });
  }
}
