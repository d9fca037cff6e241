package dev.heapql;

import dev.heapql.graph.Strength;
import dev.heapql.hprof.RootKind;
import dev.heapql.query.builtin.Builtins;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Dataset;
import dev.heapql.query.context.Notes;
import dev.heapql.query.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The documentation of a source, function or property of the language.
 *
 * @param category what kind of name it is
 * @param name the name, such as {@code instances}
 * @param signature how it is written, such as {@code instances(class)}
 * @param summary what it gives, in a sentence or two
 * @param columns the columns of a source's rows, unless they are plain objects
 * @param example a statement that uses it
 */
public record Builtin(
    Category category,
    String name,
    String signature,
    String summary,
    List<String> columns,
    String example) {
  /** The kinds of built-in name. */
  public enum Category {
    /** Gives rows. */
    SOURCE,
    /** Gives a value from values. */
    FUNCTION,
    /** Gives a value from the rows of a group. */
    AGGREGATE,
    /** Gives a value from an object. */
    PROPERTY,
    /** Gives a value from a row's place among others, and is written with {@code over}. */
    WINDOW_FUNCTION
  }

  /** Every built-in name, by category. {@link Session#builtins} has those of extensions too. */
  public static List<Builtin> all() {
    return in(Builtins.CATALOG);
  }

  static List<Builtin> in(Catalog catalog) {
    Context withoutDump = new Context(Dataset.NONE, new Notes());
    List<Builtin> all = new ArrayList<>();
    for (SourceDef source : catalog.sources().all()) {
      List<RowType.Column> columns = source.rowType().apply(withoutDump).columns();
      all.add(
          of(Category.SOURCE, source.doc(), columns.stream().map(RowType.Column::name).toList()));
    }
    catalog
        .functions()
        .all()
        .forEach(function -> all.add(of(Category.FUNCTION, function.doc(), List.of())));
    catalog
        .aggregates()
        .all()
        .forEach(aggregate -> all.add(of(Category.AGGREGATE, aggregate.doc(), List.of())));
    catalog
        .properties()
        .all()
        .forEach(property -> all.add(of(Category.PROPERTY, property.doc(), List.of())));
    catalog
        .windowFunctions()
        .all()
        .forEach(function -> all.add(of(Category.WINDOW_FUNCTION, function.doc(), List.of())));
    return List.copyOf(all);
  }

  /** The words that the language itself defines: kinds of root and strengths of reference. */
  public static List<String> words() {
    return Stream.<Enum<?>>concat(
            Arrays.stream(RootKind.values()), Arrays.stream(Strength.values()))
        .map(Enum::name)
        .toList();
  }

  private static Builtin of(Category category, Doc doc, List<String> columns) {
    return new Builtin(
        category, doc.name(), doc.signature(), doc.summary(), columns, doc.example());
  }
}
