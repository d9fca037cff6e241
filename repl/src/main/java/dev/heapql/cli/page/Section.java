package dev.heapql.cli.page;

import dev.heapql.HeapObject;
import dev.heapql.NoteCode;
import dev.heapql.NumberFormats;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.run.Remark;
import dev.heapql.cli.text.Quoted;
import dev.heapql.cli.text.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One part of a page while it is being written: its content, and the queries that made it. */
public final class Section {
  /** How much a headline should worry the reader. */
  public enum Tone {
    ALARM,
    WARNING,
    PLAIN
  }

  /** A line for the top of the report: a figure, and what it is. */
  public record Headline(Tone tone, String figure, String text) {}

  public final String id;
  public final String title;
  public final Html html = new Html();
  public final Widgets widgets;
  public final Medium medium;

  private final Function<String, Result> engine;
  private final List<String> queries = new ArrayList<>();
  private final Set<Remark> remarks = new LinkedHashSet<>();
  private final List<Headline> headlines = new ArrayList<>();
  private boolean omitted;

  /** The title is empty where the page's own says it all. */
  public Section(String id, String title, Function<String, Result> engine, Medium medium) {
    this.id = id;
    this.title = title;
    this.engine = engine;
    this.medium = medium;
    this.widgets = new Widgets(html, medium);
  }

  /** Runs a query, which the page will show along with its notes and doubts. */
  public List<Row> query(String query) {
    cite(query);
    return read(query, Result::toList);
  }

  /** Has the page show a query at the end of the section. */
  public void cite(String query) {
    queries.add(query);
  }

  /** Runs a query, of which the page will show only the notes and doubts. */
  public <T> T read(String query, Function<Result, T> reader) {
    Result result = engine.apply(query);
    T found = reader.apply(result);
    remarks.addAll(Remark.of(result));
    return found;
  }

  /** Fails if a query is wrong for this dump. No row of it is computed. */
  public void bind(String query) {
    Result unused = engine.apply(query);
  }

  public HeapObject object(long address) {
    return read(Quoted.objectAt(address), Result::toList).get(0).object().orElseThrow();
  }

  /** An expression on native bytes, or 0 for a dump that has none, where it would be a doubt. */
  public String nativeBytes(String expression) {
    return Cells.hasNativeBytes(engine.apply(Cells.NATIVE_PROBE).columns()) ? expression : "0";
  }

  /** Says what the section shows, and how to read it. */
  public void introduce(String text) {
    html.add("p.lead", text);
  }

  /** Says that there is nothing to show. */
  public void nothing(String text) {
    html.add("p.nothing", text);
  }

  /** Says that nothing was found, which proves something only if the queries had no doubt. */
  public void foundNone(String proven, String subject) {
    nothing(
        hasDoubts()
            ? "Undecided: no " + subject + " found, but not all that it takes could be checked."
            : proven);
  }

  /** Takes back a doubt that only says that the section is not for this kind of program. */
  public boolean withdrawDoubt(NoteCode code) {
    return remarks.removeIf(remark -> remark.isDoubt() && remark.code() == code);
  }

  public void sayIfCut(long shown, long all, String noun) {
    if (all > shown) {
      html.add(
          "p.note.cut",
          "The page has the first "
              + NumberFormats.count(shown)
              + " of "
              + Units.count(all, noun)
              + ".");
    }
  }

  public void headline(Tone tone, String figure, String text) {
    headlines.add(new Headline(tone, figure, text));
  }

  /** Leaves the section out, as it is about something that this dump or object lacks. */
  public void omit() {
    omitted = true;
  }

  public boolean isOmitted() {
    return isOmittedAfter(Set.of());
  }

  /** Whether it has nothing to add to a page that has told some doubts already. */
  public boolean isOmittedAfter(Set<String> toldDoubts) {
    return omitted && toldDoubts.containsAll(remarks(/* doubts= */ true));
  }

  public boolean hasDoubts() {
    return remarks.stream().anyMatch(Remark::isDoubt);
  }

  /** Drops the doubts that concern the whole dump, which another section tells once for all. */
  public void leaveDoubtsTo(Section other) {
    remarks.removeIf(remark -> remark.isDoubt() && other.remarks.contains(remark));
  }

  public List<Headline> headlines() {
    return headlines;
  }

  public void writeTo(Html page) {
    writeTo(page, new HashSet<>());
  }

  /** Leaves out the doubts that the page has told already, and adds the others to those. */
  public void writeTo(Html page, Set<String> toldDoubts) {
    page.in("section", List.of("id", id), () -> writeContent(page, toldDoubts));
  }

  private void writeContent(Html page, Set<String> toldDoubts) {
    if (!title.isEmpty()) {
      page.add("h2", title);
    }
    for (String doubt : remarks(/* doubts= */ true)) {
      if (toldDoubts.add(doubt)) {
        page.in("p.caution.doubt", () -> page.add("strong", "Doubt: ").text(doubt));
      }
    }
    page.add(html);
    remarks(/* doubts= */ false).forEach(note -> page.add("p.note", "Note: " + note));
    queries.forEach(new Widgets(page, medium)::query);
  }

  private List<String> remarks(boolean doubts) {
    return remarks.stream()
        .filter(remark -> remark.isDoubt() == doubts)
        .map(remark -> medium.published(remark.text()))
        .toList();
  }
}
