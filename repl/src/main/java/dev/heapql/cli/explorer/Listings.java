package dev.heapql.cli.explorer;

import dev.heapql.ErrorCode;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.sections.TableSections;
import dev.heapql.cli.text.Quoted;
import java.util.List;
import java.util.Locale;

/** The views that are one table. */
final class Listings {
  private static final int MOST_DUPLICATES = 500;
  private static final String FILTER = "filter";

  private Listings() {}

  static void histogram(Section section, Url url) {
    section.introduce(
        "Objects by class. Shallow is their own size, and retained is at least what would be freed with them.");
    String where = filter(section, url, "class");
    new Listing("histogram()" + where, "shallow", "No class with reachable objects matches.")
        .writePage(section, url);
  }

  static void instances(Section section, Url url) {
    String name = url.text("class");
    section.html.in("p.subject", () -> section.widgets.className(name));
    String objects = "objects() o where o.@class = " + Quoted.forQuery(name);
    int copies =
        section.read("classes() c where c.@name = " + Quoted.forQuery(name), Result::toList).size();
    if (copies > 1) {
      section.introduce(
          copies + " loaders each have a class of this name. These are the instances of them all.");
    }
    String query =
        "select o object, o.@retained retained, o.@shallow shallow, o.@holder holder"
            + (copies > 1 ? ", o.@loader loader" : "")
            + " from "
            + objects
            + " order by 2 desc";
    new Listing(query, "retained", "No root reaches an object of exactly this class.")
        .writePage(section, url);
    section.html.in(
        "p.actions",
        () -> {
          section.widgets.action(
              "Group by holder",
              new Destination.Answer(
                  "select o.@holder holder, count(*) count, retained_sum(o) retained from "
                      + objects
                      + " group by 1 order by 3 desc"));
          section.widgets.action(
              "Group by path", new Destination.Answer("paths to (" + objects + ") group by shape"));
        });
  }

  static void threads(Section section, Url url) {
    section.introduce(
        "By what each retains with its stack and its thread locals. A thread's page has the locals of each frame.");
    String where = filter(section, url, "name");
    new Listing(
            "select address, name, retained, state, app_frame, request, stack from threads()"
                + where
                + " order by retained desc",
            "retained",
            "The dump records no such thread.")
        .writePage(section, url);
  }

  static void growth(Section section, Url url) {
    try {
      new Listing(
              "select holder, shallow_delta, count_delta, class, cause, object from growth()",
              "shallow_delta",
              "Nothing has changed since the baseline.")
          .writePage(section, url);
    } catch (HeapQlException e) {
      if (e.code() != ErrorCode.NO_BASELINE) {
        throw e;
      }
      section.nothing(
          "Growth needs an earlier dump. Start heapql serve with --baseline EARLIER.hprof.");
    }
  }

  /** Every page would compare all contents again, so there is one long one. */
  static void duplicates(Section section) {
    section.introduce(
        "Strings and arrays that repeat, and the bytes that one shared copy would save.");
    new Listing(
            "select object, bytes, count, holder from duplicates()",
            "bytes",
            "No two strings or arrays were found to be equal.")
        .writeExcerpt(section, MOST_DUPLICATES);
  }

  static void waste(Section section, Url url) {
    section.introduce(
        "Collections that are empty, mostly unused or full of boxed numbers, and the bytes that could be saved.");
    new Listing(
            "select holder, bytes, problem, count, object, advice from waste()",
            "bytes",
            "No collection is empty, sparse or full of boxes.")
        .writePage(section, url);
  }

  static void buffers(Section section, Url url) {
    section.introduce("Direct buffers. Memory counts once, for its owner.");
    new Listing(
            "select object, bytes, kind, holder, view_of from buffers()",
            "bytes",
            "The dump has no direct buffers.")
        .writePage(section, url);
  }

  static void loaders(Section section, Url url) {
    section.introduce(TableSections.ABOUT_LOADERS);
    new Listing(TableSections.LOADERS, "bytes", "The dump has no loader but the boot loader.")
        .writePage(section, url);
  }

  /** Adds a box that filters all the pages by a column, and returns the clause that does so. */
  private static String filter(Section section, Url url, String column) {
    String wanted = url.text(FILTER).strip();
    String label = "Filter by " + column;
    section.html.in(
        "form.tools",
        List.of("action", Url.of(url.view()).toString(), "role", "search"),
        () ->
            section.html.addVoid(
                "input",
                "type",
                "search",
                "name",
                FILTER,
                "value",
                wanted,
                "placeholder",
                label,
                "aria-label",
                label));
    return wanted.isEmpty()
        ? ""
        : " where contains(lower("
            + column
            + "), "
            + Quoted.forQuery(wanted.toLowerCase(Locale.ROOT))
            + ")";
  }
}
