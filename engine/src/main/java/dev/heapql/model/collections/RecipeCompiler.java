package dev.heapql.model.collections;

import dev.heapql.grammar.Expr;
import dev.heapql.model.collections.Containers.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compiles the expressions of a layout rule that give elements or entries. */
final class RecipeCompiler {
  /** The parameters of each recipe. */
  static final Map<String, String> RECIPES =
      Map.ofEntries(
          Map.entry("items", "element, …"),
          Map.entry("entry", "key, value"),
          Map.entry("repeat", "element, count"),
          Map.entry("array", "array[, size]"),
          Map.entry("ring", "array, head, size"),
          Map.entry("rings", "array, first, size, jump"),
          Map.entry("pairs", "array[, size]"),
          Map.entry("arrays", "keys, values[, size]"),
          Map.entry("hash_table", "keys[, values][, marks]"),
          Map.entry("nested", "array, levels"),
          Map.entry("trie", "root, shift, size"),
          Map.entry("slots", "count, recipe"),
          Map.entry("links", "first, count, next, recipe"),
          Map.entry("chain", "first, next"),
          Map.entry("buckets", "table, next"),
          Map.entry("tree", "root, left, right"),
          Map.entry("cons", "recipe, rest"),
          Map.entry("part", "object"),
          Map.entry("each", "recipe[, recipe]"),
          Map.entry("concat", "recipe, …"),
          Map.entry("zip", "keys, values"),
          Map.entry("keys", "recipe"),
          Map.entry("values", "recipe"),
          Map.entry("grouped", "recipe"),
          Map.entry("ungrouped", "recipe"),
          Map.entry("reversed", "recipe"),
          Map.entry("slice", "recipe, first[, size]"),
          Map.entry("sized", "size, recipe[, slack]"),
          Map.entry("doubt", "cause, remedy"));

  private static final Set<String> OF_ENTRIES =
      Set.of("entry", "pairs", "arrays", "zip", "grouped", "ungrouped");
  private static final Set<String> OF_ELEMENTS =
      Set.of(
          "items", "repeat", "array", "ring", "rings", "nested", "trie", "chain", "buckets", "tree",
          "keys", "values");

  private final CompiledRule rule;
  private final int nesting;
  private final OperandCompiler operands;

  RecipeCompiler(CompiledRule rule, int nesting) {
    this.rule = rule;
    this.nesting = nesting;
    this.operands = new OperandCompiler(rule, nesting);
  }

  Recipe compile(Expr written, Recipe.Gives wanted) {
    Expr expr = RuleSyntax.withoutParentheses(written);
    if (expr instanceof Expr.Case choice) {
      return new Recipe.Choice(
          choice.conditions().stream().map(operands::compile).toList(),
          compileAll(choice.results(), wanted),
          choice.otherwise() == null ? Recipe.EMPTY : compile(choice.otherwise(), wanted));
    }
    if (expr instanceof Expr.Call call
        && !Set.of("either", "try").contains(RuleSyntax.nameOf(call))) {
      return call(call, wanted);
    }
    Operand collection = operands.compile(expr);
    rule.wraps |= nesting == 0;
    return scope -> scope.reading().wrapped(collection.reference(scope), wanted, scope.depth());
  }

  private List<Recipe> compileAll(List<Expr> recipes, Recipe.Gives wanted) {
    return recipes.stream().map(recipe -> compile(recipe, wanted)).toList();
  }

  private Recipe call(Expr.Call call, Recipe.Gives wanted) {
    String name = RuleSyntax.nameOf(call);
    String parameters = RECIPES.get(name);
    if (parameters == null) {
      throw RuleSyntax.invalid(
          call,
          "there is no recipe " + call.name() + "()",
          "There are " + String.join(", ", new TreeSet<>(RECIPES.keySet())) + ".");
    }
    List<Expr> given = RuleSyntax.arguments(call, parameters);
    requireGives(call, wanted);

    return switch (name) {
      case "items" -> items(given);
      case "entry" ->
          new Recipe.One(operands.content(given.get(0)), operands.content(given.get(1)));
      case "repeat" -> Combinators.repeat(operands.content(given.get(0)), operand(given, 1));
      case "array" -> ArrayRecipes.ring(array(given, 0), scope -> 0L, optional(given, 1));
      case "ring" -> ArrayRecipes.ring(array(given, 0), operand(given, 1), operand(given, 2));
      case "rings" ->
          ArrayRecipes.rings(
              array(given, 0), operand(given, 1), operand(given, 2), operand(given, 3));
      case "pairs" -> ArrayRecipes.pairs(array(given, 0), optional(given, 1));
      case "arrays" -> ArrayRecipes.arrays(array(given, 0), array(given, 1), optional(given, 2));
      case "hash_table" ->
          ArrayRecipes.hashTable(array(given, 0), optional(given, 1), optional(given, 2));
      case "nested" -> ArrayRecipes.nested(nestedArray(given, 0), operand(given, 1));
      case "trie" -> ArrayRecipes.trie(nestedArray(given, 0), operand(given, 1), operand(given, 2));
      case "slots" -> Combinators.slots(storage(given, 0), compile(given.get(1), wanted));
      case "links" ->
          Combinators.links(
              storage(given, 0),
              operand(given, 1),
              operand(given, 2),
              compile(given.get(3), wanted));
      case "chain" -> NodeRecipes.chain(storage(given, 0), ofNode(given, 1));
      case "buckets" -> NodeRecipes.buckets(array(given, 0), ofNode(given, 1));
      case "tree" -> NodeRecipes.tree(storage(given, 0), ofNode(given, 1), ofNode(given, 2));
      case "cons" -> cons(call, wanted);
      case "part" -> new Recipe.Part(storage(given, 0));
      case "each" -> each(given, wanted);
      case "concat" -> Combinators.concat(compileAll(given, wanted));
      case "zip" ->
          Combinators.zip(
              compile(given.get(0), Recipe.Gives.ELEMENTS),
              compile(given.get(1), Recipe.Gives.ELEMENTS));
      case "keys" -> Combinators.project(compile(given.get(0), Recipe.Gives.ENTRIES), Entry::key);
      case "values" ->
          Combinators.project(compile(given.get(0), Recipe.Gives.ENTRIES), Entry::value);
      case "grouped" -> Combinators.grouped(compile(given.get(0), Recipe.Gives.ENTRIES));
      case "ungrouped" -> Combinators.ungrouped(compile(given.get(0), Recipe.Gives.ENTRIES));
      case "reversed" -> Combinators.reversed(compile(given.get(0), wanted));
      case "slice" ->
          Combinators.slice(compile(given.get(0), wanted), operand(given, 1), optional(given, 2));
      case "sized" ->
          Combinators.sized(operand(given, 0), compile(given.get(1), wanted), optional(given, 2));
      case "doubt" -> doubt(given);
      default -> throw new AssertionError(name);
    };
  }

  private static void requireGives(Expr.Call call, Recipe.Gives wanted) {
    String name = RuleSyntax.nameOf(call);
    boolean isTable = name.equals("hash_table");
    int count = call.arguments().size();
    if (wanted == Recipe.Gives.ELEMENTS && (OF_ENTRIES.contains(name) || (isTable && count > 1))) {
      throw RuleSyntax.invalid(
          call,
          name + "() gives entries, where elements are needed",
          "Make the class a map(…), or take the keys(…) or values(…).");
    }
    boolean givesElements = (OF_ELEMENTS.contains(name) && count > 0) || (isTable && count == 1);
    if (wanted == Recipe.Gives.ENTRIES && givesElements) {
      throw RuleSyntax.invalid(
          call,
          name + "() gives elements, where entries are needed",
          "Write each(" + name + "(…), entry(key, value)), with the fields of the elements.");
    }
  }

  private Recipe items(List<Expr> given) {
    List<Recipe> each = new ArrayList<>();
    given.forEach(item -> each.add(new Recipe.One(OperandCompiler.NULL, operands.content(item))));
    return Combinators.concat(each);
  }

  private Recipe cons(Expr.Call call, Recipe.Gives wanted) {
    if (!rule.isWhole(call)) {
      throw RuleSyntax.invalid(
          call, "cons() must be all of a layout, or all of one of its cases", "");
    }
    List<Expr> given = call.arguments();
    rule.isCell = true;
    return new ConsCell(compile(given.get(0), wanted), operand(given, 1), wanted);
  }

  private Recipe each(List<Expr> given, Recipe.Gives wanted) {
    Recipe source = compile(given.get(0), Recipe.Gives.EITHER);
    Recipe body =
        given.size() == 1
            ? new Recipe.Part(OperandCompiler.THIS)
            : new RecipeCompiler(rule, nesting + 1).compile(given.get(1), wanted);
    return scope -> new Flattened(source.read(scope), scope, RecipeScope::inside, body);
  }

  private static Recipe doubt(List<Expr> given) {
    List<String> texts = new ArrayList<>();
    for (Expr expr : given) {
      if (!(expr instanceof Expr.Literal literal && literal.value() instanceof String text)) {
        throw RuleSyntax.invalid(expr, "this must be text in quotes", "");
      }
      texts.add(text);
    }
    Unreadable reason = new Unreadable("%s cannot be read, as " + texts.get(0), texts.get(1));
    return scope -> {
      throw new Misfit(reason, false);
    };
  }

  private Operand operand(List<Expr> given, int index) {
    return operands.compile(given.get(index));
  }

  private @Nullable Operand optional(List<Expr> given, int index) {
    return index < given.size() ? operand(given, index) : null;
  }

  private Operand ofNode(List<Expr> given, int index) {
    return new OperandCompiler(rule, nesting + 1).compile(given.get(index));
  }

  private Operand storage(List<Expr> given, int index) {
    rule.stores |= nesting == 0;
    return operand(given, index);
  }

  private Operand array(List<Expr> given, int index) {
    boolean isField = RuleSyntax.withoutParentheses(given.get(index)).dottedName() != null;
    return nesting == 0 && isField ? storage(given, index) : nestedArray(given, index);
  }

  private Operand nestedArray(List<Expr> given, int index) {
    rule.nestsArrays = true;
    return storage(given, index);
  }
}
