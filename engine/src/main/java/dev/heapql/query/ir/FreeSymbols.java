package dev.heapql.query.ir;

import dev.heapql.work.Job;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The symbols that a term or a plan reads, and does not itself provide. */
public final class FreeSymbols {
  private FreeSymbols() {}

  public static Set<Symbol> of(Term term) {
    return columnsBySymbol(term).keySet();
  }

  public static Set<Symbol> of(List<Term> terms) {
    Map<Symbol, Term.Column> free = new LinkedHashMap<>();
    terms.forEach(term -> collect(term, free));
    return free.keySet();
  }

  /** What a plan reads from the rows of the queries around it. */
  public static Set<Symbol> of(Plan plan) {
    return columnsBySymbol(plan).keySet();
  }

  static Collection<Term.Column> columnsOf(Term term) {
    return columnsBySymbol(term).values();
  }

  /** Whether a term reads any of these. */
  public static boolean readsAny(Term term, Collection<Symbol> symbols) {
    return !Collections.disjoint(of(term), symbols);
  }

  private static Map<Symbol, Term.Column> columnsBySymbol(Term term) {
    Map<Symbol, Term.Column> free = new LinkedHashMap<>();
    collect(term, free);
    return free;
  }

  private static Map<Symbol, Term.Column> columnsBySymbol(Plan plan) {
    Job.checkpoint();
    Map<Symbol, Term.Column> free = new LinkedHashMap<>();
    plan.terms().forEach(term -> collect(term, free));
    List<Plan> inputs = plan.inputs();
    inputs.forEach(input -> free.putAll(columnsBySymbol(input)));
    if (!free.isEmpty()) {
      inputs.forEach(input -> input.outputs().forEach(free::remove));
    }
    return free;
  }

  private static void collect(Term term, Map<Symbol, Term.Column> free) {
    if (term instanceof Term.Column column) {
      free.putIfAbsent(column.symbol(), column);
    } else if (term instanceof Term.Subquery subquery) {
      free.putAll(columnsBySymbol(subquery.plan()));
    } else {
      term.operands().forEach(operand -> collect(operand, free));
    }
  }
}
