package dev.heapql.query.builtin.sources;

import static java.util.Objects.requireNonNullElse;

import dev.heapql.ErrorCode;
import dev.heapql.NoteCode;
import dev.heapql.analysis.findings.Finding;
import dev.heapql.analysis.findings.Severity;
import dev.heapql.grammar.NearMatches;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.trace.Holders;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.QueryRule;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Dataset;
import dev.heapql.query.types.Values;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one {@code define finding_KIND() = query}, and makes a finding of each of its rows. */
final class FindingRule {
  private static final List<String> REQUIRED_COLUMNS = List.of("severity", "summary");
  private static final List<String> COLUMNS =
      List.of("severity", "summary", "detail", "holder", "bytes", "object", "query");

  private static final Set<ErrorCode> MISSING =
      Set.of(
          ErrorCode.UNKNOWN_CLASS,
          ErrorCode.UNKNOWN_OR_OBFUSCATED_CLASS,
          ErrorCode.UNKNOWN_FIELD,
          ErrorCode.UNKNOWN_NAME);

  private final QueryRule rule;
  private final Context reader;

  /** The rule's own, so that its notes on what it left out do not reach the reader. */
  private final Context context;

  FindingRule(QueryRule rule, Context reader) {
    this.rule = rule;
    this.reader = reader;
    // A view has the findings of the dump. Built-in rules quote the heap only in their detail.
    Dataset dataset = reader.dataset();
    this.context = Context.ofRule(rule.isBuiltIn() ? dataset.map(Snapshot::withSecrets) : dataset);
  }

  String kind() {
    return rule.name().substring(QueryRule.FINDING.length()).toUpperCase(Locale.ROOT);
  }

  List<Finding> run() {
    try {
      return findingsOf(rule.table().apply(context));
    } catch (QueryError e) {
      // A rule serves many dumps, and this one may lack its classes.
      if (!rule.isBuiltIn() && !MISSING.contains(e.code())) {
        throw e;
      }
      reader.doubt(misfit(e));
      return List.of();
    } finally {
      context.notes().doubts().forEach(reader::doubt);
    }
  }

  /** The other findings should not be lost for one rule. */
  private Doubt misfit(QueryError error) {
    String cause = reader.snapshot().hidesSecrets() ? "" : ": " + error.getMessage();
    return new Doubt(
        NoteCode.MISSING_NAME,
        "the rule for %s does not fit this dump%s".formatted(kind(), cause),
        rule.isBuiltIn()
            ? "Write your own 'define %s() = …', which replaces it.".formatted(rule.name())
            : (error.hint() + " For a class that only some dumps have, see known() and try().")
                .strip());
  }

  private List<Finding> findingsOf(Arguments.Table table) {
    checkColumns(table.names());
    List<Finding> findings = new ArrayList<>();
    for (Object[] cells : table.rows()) {
      findings.add(finding(new Row(table.names(), cells)));
    }
    return findings;
  }

  private void checkColumns(List<String> names) {
    for (String name : names) {
      if (!COLUMNS.contains(name)) {
        String near = NearMatches.hint(name, COLUMNS);
        throw invalid(
            "a finding has no column '" + name + "'",
            near.isEmpty() ? "It has " + String.join(", ", COLUMNS) + "." : near);
      }
    }
    if (!names.containsAll(REQUIRED_COLUMNS)) {
      throw invalid("a finding needs the columns severity and summary", "");
    }
  }

  private Finding finding(Row row) {
    Snapshot snapshot = reader.snapshot();
    int object = Values.id(row.get("object"));
    boolean hasObject = object != HeapObjects.NONE;
    String summary = requireNonNullElse(text(row.get("summary")), "");
    String detail = snapshot.lacksSecrets() ? null : text(row.get("detail"));
    String query = text(row.get("query"));
    if (query == null) {
      query =
          hasObject
              ? "paths to " + Finding.literal(snapshot.objects(), object)
              : rule.name() + "()";
    }
    return new Finding(
        severity(text(row.get("severity"))),
        kind(),
        detail == null ? summary : summary + " " + detail,
        holder(row.get("holder") == null ? row.get("object") : row.get("holder")),
        context.values().plain(row.get("bytes")) instanceof Number bytes
            ? bytes.longValue()
            : hasObject ? snapshot.retained(object) : 0,
        object,
        query);
  }

  /** An object stands for its holder, which the reader's view then spells. */
  private @Nullable String holder(@Nullable Object value) {
    return value instanceof Ref ref ? Holders.of(reader.snapshot()).holder(ref.id()) : text(value);
  }

  private Severity severity(@Nullable String word) {
    for (Severity severity : Severity.values()) {
      if (severity.name().equalsIgnoreCase(word)) {
        return severity;
      }
    }
    throw invalid("the severity of a finding must be 'PROBLEM' or 'NOTE'", "");
  }

  private @Nullable String text(@Nullable Object value) {
    return value == null ? null : context.values().show(value);
  }

  private QueryError invalid(String problem, String hint) {
    return new QueryError(ErrorCode.INVALID_DEFINITION, rule.span(), problem, hint);
  }

  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  private record Row(List<String> names, Object[] cells) {
    @Nullable Object get(String column) {
      int index = names.indexOf(column);
      return index < 0 ? null : cells[index];
    }
  }
}
