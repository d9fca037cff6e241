package dev.heapql.model.collections;

import dev.heapql.grammar.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recipe of a rule, with what can be told from its text. It belongs to no dump. */
final class CompiledRule {
  /** Null if the rule only gives its classes a kind. */
  final @Nullable Recipe recipe;

  /** The fields that it reads from the collection itself. Operands refer to them by index. */
  final List<String> ownFields = new ArrayList<>();

  /** The same for the fields that it reads from other objects. */
  final List<String> otherFields = new ArrayList<>();

  /** The same for the classes that it tests for. */
  final List<LayoutClasses> classTests = new ArrayList<>();

  /** The rule fits a class that has one of the own fields of each group. */
  final Set<List<String>> required = new LinkedHashSet<>();

  /** The own fields that hold a key or an element. */
  final Set<String> contentFields = new HashSet<>();

  /** The names of all fields that do, in whichever object. */
  final Set<String> contentNames = new HashSet<>();

  /** Whether it reads another collection. */
  boolean wraps;

  /** Whether it keeps elements in fields, arrays or nodes of its own. */
  boolean stores;

  /** Whether what it gives may depend on {@code @index}. */
  boolean readsIndex;

  /** Whether each instance is a cell of a list, and also the list from there on. */
  boolean isCell;

  /** Whether arrays that it reads may lie in other arrays. */
  boolean nestsArrays;

  private final List<Expr> written;

  CompiledRule(LayoutRule.Role role, Expr.Call body) {
    List<Expr> arguments =
        RuleSyntax.arguments(body, role == LayoutRule.Role.INTERNALS ? "" : "[recipe]");
    this.written = arguments;
    Recipe.Gives wanted =
        switch (role) {
          case MAP -> Recipe.Gives.ENTRIES;
          case PART, INTERNALS -> Recipe.Gives.EITHER;
          case LIST, SET, QUEUE -> Recipe.Gives.ELEMENTS;
        };
    this.recipe =
        arguments.isEmpty() ? null : new RecipeCompiler(this, 0).compile(arguments.get(0), wanted);
  }

  /** Whether a recipe is the rule's outermost, but for any choices around it. */
  boolean isWhole(Expr recipe) {
    return branchesOf(written.get(0)).anyMatch(branch -> branch.span().equals(recipe.span()));
  }

  private static Stream<Expr> branchesOf(Expr recipe) {
    return RuleSyntax.withoutParentheses(recipe) instanceof Expr.Case choice
        ? Stream.concat(choice.results().stream(), Stream.ofNullable(choice.otherwise()))
            .flatMap(CompiledRule::branchesOf)
        : Stream.of(RuleSyntax.withoutParentheses(recipe));
  }
}
