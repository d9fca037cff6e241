package dev.heapql.query.bind.names;

import dev.heapql.grammar.Expr;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.work.Doubt;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads {@code threads} as {@code threads()}, where nothing else has that name. */
public final class BareSources {
  private BareSources() {}

  /** The source of this name. A capitalized word is a class, even one that the dump lacks. */
  public static Optional<SourceDef> named(Catalog catalog, Expr.Word word) {
    String name = word.name();
    boolean oneCase =
        name.equals(name.toLowerCase(Locale.ROOT)) || name.equals(name.toUpperCase(Locale.ROOT));
    return oneCase ? Optional.ofNullable(catalog.sources().find(name)) : Optional.empty();
  }

  /** The call that a word is short for, if it names a source that needs no arguments. */
  static Optional<Expr> callOf(Catalog catalog, Expr.Word word) {
    return named(catalog, word)
        .filter(source -> source.doc().accepts(0))
        .map(source -> new Expr.Call(word.name(), List.of(), false, word.span(), word.span()));
  }

  /** An expression that stands where rows are wanted, with the parentheses that it left out. */
  public static Expr spellOut(Binder binder, Expr rows) {
    Catalog catalog = binder.compilation.catalog;
    if (!(rows instanceof Expr.Word word) || callOf(catalog, word).isEmpty()) {
      return rows;
    }
    NameBinder names = new NameBinder(binder);
    if (names.isReadFromRows(word)) {
      binder.context.doubt(
          new Doubt(
              "'%s' is read from each row, and is not the source of that name"
                  .formatted(word.name()),
              "Write %s() for the source, or put an alias and a dot before the name."
                  .formatted(word.name())));
    }
    return names.lookUp(word, null).isPresent() ? rows : callOf(catalog, word).orElseThrow();
  }
}
