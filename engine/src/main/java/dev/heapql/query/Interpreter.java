package dev.heapql.query;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.ForeignSyntax;
import dev.heapql.grammar.Span;
import dev.heapql.grammar.Statement;
import dev.heapql.grammar.Syntax;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.builtin.functions.Contents;
import dev.heapql.query.builtin.functions.JsonText;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Dataset;
import dev.heapql.query.context.Notes;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.Lazy;
import dev.heapql.work.QueryError;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One session's statements, and the names that they define. Any number of threads may use it. */
public final class Interpreter {
  private static final Set<ErrorCode> UNKNOWN_NAMES =
      EnumSet.of(
          ErrorCode.UNKNOWN_CLASS,
          ErrorCode.UNKNOWN_OR_OBFUSCATED_CLASS,
          ErrorCode.UNKNOWN_FIELD,
          ErrorCode.UNKNOWN_COLUMN,
          ErrorCode.UNKNOWN_FUNCTION,
          ErrorCode.UNKNOWN_NAME);

  /** What the doubts of a lookup from outside a query quote. */
  private static final Span LOOKUP = new Span("get(key)", 0, "get(key)".length());

  private final Dataset dataset;
  private final Definitions definitions;

  /** For {@link #reader}, until a new definition may change what a name means. */
  private final Map<List<Object>, Optional<IntFunction<@Nullable Object>>> readers =
      new ConcurrentHashMap<>();

  private final Notes readerNotes = new Notes();

  /** One for all readers, since a doubt names only the classes that its context has met. */
  private final Context readerContext;

  private volatile Lazy<Contents> readerContents;

  public Interpreter(Dataset dataset, Definitions definitions) {
    this.dataset = dataset;
    this.definitions = definitions;
    this.readerContext = new Context(dataset, readerNotes);
    this.readerContents = new Lazy<>(() -> new Contents(readerContext, LOOKUP));
  }

  public Definitions definitions() {
    return definitions;
  }

  public Outcome run(Statement statement, Map<String, @Nullable Object> parameters) {
    try {
      Context context = newContext();
      definitions.userRules().doubtMistakenClasses(context);
      return statement.accept(new Execution(context, definitions, parameters));
    } catch (QueryError e) {
      throw inRuleFile(withUnusedRule(explained(inFleet(e, statement))));
    } finally {
      if (statement instanceof Statement.DefineProperty
          || statement instanceof Statement.DefineFunction) {
        readers.clear();
        renewValueRules();
      }
    }
  }

  /** Reads single objects by the session's rules. Its doubts go to the {@link #readerNotes}. */
  public Values values() {
    requireValueRules();
    return readerContext.values();
  }

  /** Looks keys up for the readers of single objects, and keeps the indexes of their maps. */
  public Contents contents() {
    requireValueRules();
    return readerContents.get();
  }

  /** What {@code json} gives for an object. Its doubts go to the {@link #readerNotes}. */
  public String json(Ref object, int depth) {
    return JsonText.of(object, depth, readerContext, contents());
  }

  /** They are made late, since most sessions never read a single object. */
  private void requireValueRules() {
    if (!readerContext.values().hasRules()) {
      renewValueRules();
    }
  }

  private void renewValueRules() {
    readerContents = new Lazy<>(() -> new Contents(readerContext, LOOKUP));
    readerContext
        .values()
        .useRules(new Compilation(readerContext, definitions).members().valueRules());
  }

  private QueryError inFleet(QueryError error, Statement statement) {
    return error.code() == ErrorCode.NO_DUMP && !definitions.fleet().members().isEmpty()
        ? new QueryError(
            error.code(),
            Objects.requireNonNullElse(error.span(), statement.span()),
            "this needs one dump, and there are several",
            "Put all that reads a dump inside each(…): its classes, fields and properties too.")
        : error;
  }

  /** Parameters belong to a query, and no value given for one reaches a rule file. */
  private QueryError inRuleFile(QueryError error) {
    Span span = error.span();
    if (error.code() != ErrorCode.MISSING_PARAMETER
        || span == null
        || !definitions.userRules().isFromFile(span)) {
      return error;
    }
    return new QueryError(
        ErrorCode.INVALID_DEFINITION,
        span,
        "a rule file cannot use a parameter",
        "Define a function, and pass the parameter to it in the query.");
  }

  /** A name may be unknown because the rule that defines it is on a class that the dump lacks. */
  private QueryError withUnusedRule(QueryError error) {
    Span span = error.span();
    if (span == null || !UNKNOWN_NAMES.contains(error.code())) {
      return error;
    }
    return definitions
        .userRules()
        .whyUndefined(span.text().substring(span.text().lastIndexOf('.') + 1))
        .map(why -> new QueryError(error.code(), span, String.valueOf(error.getMessage()), why))
        .orElse(error);
  }

  /** A name that means nothing here may belong to another language. */
  private static QueryError explained(QueryError error) {
    Span span = error.span();
    if (span == null || !UNKNOWN_NAMES.contains(error.code())) {
      return error;
    }
    ErrorCode code =
        error.code() == ErrorCode.UNKNOWN_FUNCTION ? error.code() : ErrorCode.UNKNOWN_NAME;
    return ForeignSyntax.ofUnknownName(span)
        .map(
            found ->
                new QueryError(
                    code, found.span(), requireNonNull(found.getMessage()), found.hint()))
        .orElse(error);
  }

  public void set(String name, @Nullable Object value) {
    Type type = Type.ofValue(value);
    if (value instanceof Ref ref) {
      type =
          Type.object(Candidates.of(List.of(dataset.snapshot().get().objects().classOf(ref.id()))));
    }
    definitions.put(name, new Definitions.Variable(Term.constant(type, value), new Notes()));
  }

  /** What reads a name from the objects of a class, unless they have no such name. */
  public Optional<IntFunction<@Nullable Object>> reader(HeapClass type, String name) {
    List<Object> key = List.of(type, name);
    Optional<IntFunction<@Nullable Object>> reader = readers.get(key);
    if (reader == null) {
      reader = new Compilation(readerContext, definitions).members().reader(type, name);
      readers.put(key, reader);
    }
    return reader;
  }

  /** Whether a collection can be listed. Its doubts go to the {@link #readerNotes}. */
  public boolean checkReadable(Containers containers, int id, boolean asMap) {
    return Contents.checkReadable(readerContext, containers, id, asMap);
  }

  /** What all the {@linkplain #reader readers} have had to tell. */
  public Notes readerNotes() {
    return readerNotes;
  }

  /** The names that may follow an expression and a dot, in a query over some sources. */
  public List<String> namesIn(String sources, String owner) {
    return about(sources, owner, Binder::namesIn);
  }

  public List<String> wordsOf(String sources, String value) {
    return about(sources, value, Binder::wordsOf);
  }

  private List<String> about(
      String sources, String value, BiFunction<Binder, Expr, List<String>> question) {
    String text = "select " + value + (sources.isBlank() ? "" : " from " + sources);
    if (!(Syntax.parse(text).get(0) instanceof Statement.Evaluate evaluate
        && evaluate.query() instanceof Expr.Select select)) {
      return List.of();
    }
    Binder inside =
        new Compilation(newContext(), definitions).binder(Map.of()).within(select.sources());
    return question.apply(inside, select.items().get(0).value());
  }

  private Context newContext() {
    return new Context(dataset, new Notes());
  }
}
