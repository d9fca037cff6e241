package dev.heapql.query.bind.definitions;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Statement;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.LayoutRule;
import dev.heapql.model.text.Texts;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.members.Members;
import dev.heapql.query.bind.operators.OperatorBinder;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.ValueRules;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Runs {@code define … on}, and refuses a definition that could never take effect. */
public final class PropertyDefiner {
  private final Binder binder;
  private final Definitions definitions;

  public PropertyDefiner(Binder binder) {
    this.binder = binder;
    this.definitions = binder.compilation.definitions;
  }

  public void define(Statement.DefineProperty statement) {
    if (UserRules.isLayout(statement) && LayoutRule.isLayout(statement.body())) {
      throw new QueryError(
          ErrorCode.INVALID_DEFINITION,
          statement.span(),
          "a layout must be known before the dump is opened, as the index depends on it",
          "Put it in a rule file.");
    }
    ClassPattern owners = binder.classes(statement.owner());
    binder.compilation.classes.requireInstantiable(owners, statement.owner().span());
    requirePredefinedSpelling(statement);
    refuseFixedValue(statement, owners, binder.context);
    refuseSelfReference(statement.name(), owners, statement.body());
    List<Definitions.Property> added =
        owners.named().list().stream()
            .map(HeapClass::name)
            .distinct()
            .map(
                owner ->
                    new Definitions.Property(
                        statement.name(), owner, statement::body, binder.scope.parameters(), false))
            .toList();
    checkBodies(statement, added);
    added.forEach(definitions::add);
  }

  private void checkBodies(Statement.DefineProperty statement, List<Definitions.Property> added) {
    Definitions trial = definitions.copy();
    added.forEach(trial::add);
    Members members = new Compilation(binder.context, trial).members();
    for (Definitions.Property definition : added) {
      Term body = members.bodyOf(definition);
      if (statement.name().equals(DefinedProperty.DESTROYED)) {
        new OperatorBinder(binder).requireCondition(body, statement.body().span());
      }
    }
  }

  /** Such a rule would be passed over, and a sort by it would go by the old value. */
  static void refuseFixedValue(
      Statement.DefineProperty statement, ClassPattern owners, Context context) {
    Texts texts = context.snapshot().texts();
    if (statement.name().equals(ValueRules.VALUE)
        && owners.named().list().stream()
            .allMatch(type -> type.isArray() || texts.formOf(type) != Texts.Form.OTHER)) {
      throw new QueryError(
          ErrorCode.INVALID_DEFINITION,
          statement.owner().span(),
          "Strings, boxes, enums, builders, threads and arrays cannot be given another value",
          "Define a property of another name, and compare or sort by that.");
    }
  }

  static void refuseSelfReference(String name, ClassPattern owners, Expr body) {
    if (name.equals(DefinedProperty.DESTROYED)
        && owners.withSubclasses().list().stream().allMatch(type -> type.field(name) == null)) {
      refuseSelfReference(name, body);
    }
  }

  /**
   * Where no field has its name, a rule that reads that name reads itself, and gets null. Its
   * writer meant the predefined rule, or the field {@code mDestroyed}.
   */
  private static void refuseSelfReference(String name, Expr expr) {
    if (name.equals(expr.dottedName()) || ("this." + name).equals(expr.dottedName())) {
      throw new QueryError(
          ErrorCode.INVALID_DEFINITION,
          expr.span(),
          "here '" + name + "' is the rule that is being defined, so it would decide nothing",
          "A rule replaces the one before it. Name the fields in full, as in mDestroyed.");
    }
    expr.operands().forEach(operand -> refuseSelfReference(name, operand));
  }

  /** Keywords ignore letter case, so one might think that the names of properties do too. */
  static void requirePredefinedSpelling(Statement.DefineProperty statement) {
    Set<String> names = new TreeSet<>(BuiltInRules.prelude().propertyNames());
    names.addAll(List.of(ValueRules.VALUE, ValueRules.TEXT));
    for (String predefined : names) {
      if (predefined.equalsIgnoreCase(statement.name()) && !predefined.equals(statement.name())) {
        throw new QueryError(
            ErrorCode.INVALID_DEFINITION,
            statement.span(),
            "'" + statement.name() + "' is not '" + predefined + "', so HeapQL would never use it",
            "Write 'define " + predefined + " on …'.");
      }
    }
  }
}
