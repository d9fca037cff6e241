package dev.heapql.cli.explorer;

import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.PageAssets;
import dev.heapql.cli.text.Safe;
import java.util.ArrayList;
import java.util.List;

/** What is around the sections of every page: the menu, the query box and the title. */
final class PageFrame {
  private final PageAssets assets = PageAssets.of(PageFrame.class, "explorer");
  private final String policy =
      assets.policy() + "; img-src 'self'; connect-src 'self'; form-action 'self'";
  private final String dumpName;

  PageFrame(String dumpName) {
    this.dumpName = dumpName;
  }

  String opening(PagePlan plan) {
    Html menu = new Html();
    menu.add("a.skip", "Skip to the content", "href", "#content").in("nav", () -> menu(menu, plan));
    Html top = new Html();
    top.in("form.ask", List.of("action", Url.of("query").toString()), () -> queryBox(top, plan));
    top.in(
        "header.top",
        List.of("id", "content", "tabindex", "-1"),
        () -> top.add("p.kicker", Safe.line(dumpName)).add("h1", Safe.line(plan.title())));
    return assets.opening(plan.title() + " · " + dumpName + " · HeapQL", policy)
        + "<body class=\"explorer\">"
        + menu
        + "<main>"
        + top
        + assets.scriptElement();
  }

  String closing() {
    return new Html().add("footer", "These pages show the heap's own text, which may be secret.")
        + "</main></body>\n</html>\n";
  }

  private static void menu(Html html, PagePlan plan) {
    html.add("span.brand", "HeapQL");
    for (Overview view : Overview.values()) {
      item(html, view.title(), view.url(), plan);
    }
    item(html, "Query", Url.of("query"), plan);
  }

  private static void item(Html html, String title, Url url, PagePlan plan) {
    List<String> attributes = new ArrayList<>(List.of("href", url.toString()));
    if (url.view().equals(plan.url().view())) {
      attributes.addAll(List.of("aria-current", "page"));
    }
    html.in("a", attributes, () -> html.text(title));
  }

  private static void queryBox(Html html, PagePlan plan) {
    // Browsers send a line break as CRLF, and drop one that starts the box's content.
    String text = "\n" + plan.url().text(Url.QUERY).replace("\r\n", "\n").replace('\t', ' ');
    html.add(
        "textarea",
        text,
        "name",
        Url.QUERY,
        "rows",
        "1",
        "spellcheck",
        "false",
        "autocapitalize",
        "off",
        "autocomplete",
        "off",
        "aria-label",
        "Query",
        "placeholder",
        "Press / to type a query");
    html.add("button.run", "Run");
  }
}
