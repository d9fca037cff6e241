package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;
import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles the expressions of a layout rule that give values: fields, arithmetic, conditions. */
final class OperandCompiler {
  static final Operand NULL = scope -> null;
  static final Operand THIS = RecipeScope::self;

  private static final String OUTER = "@outer";
  private static final Pattern CONSTANT = Pattern.compile("[A-Z][A-Z0-9_]+");

  private final CompiledRule rule;

  /** How many times {@code this} has changed from the collection to something in it. */
  private final int nesting;

  /** Collects the own fields that are read, which the rule then requires, or does not. */
  private final @Nullable List<String> optional;

  OperandCompiler(CompiledRule rule, int nesting) {
    this(rule, nesting, null);
  }

  private OperandCompiler(CompiledRule rule, int nesting, @Nullable List<String> optional) {
    this.rule = rule;
    this.nesting = nesting;
    this.optional = optional;
  }

  Operand compile(Expr written) {
    Expr expr = RuleSyntax.withoutParentheses(written);
    if (expr instanceof Expr.Literal literal) {
      return literal(literal);
    } else if (expr instanceof Expr.Word word) {
      return word(word);
    } else if (expr instanceof Expr.Member member) {
      return member(member);
    } else if (expr instanceof Expr.Index index) {
      rule.nestsArrays |= index.owner() instanceof Expr.Index;
      Operand array = compile(index.owner());
      Operand slot = compile(index.index());
      return scope -> scope.reading().elementOrRemoved(array.array(scope), slot.number(scope));
    } else if (expr instanceof Expr.Unary unary) {
      return unary(unary);
    } else if (expr instanceof Expr.Binary binary) {
      return binary(binary);
    } else if (expr instanceof Expr.In in) {
      return in(in);
    } else if (expr instanceof Expr.Case choice) {
      return choice(choice);
    } else if (expr instanceof Expr.Call call) {
      return call(call);
    }
    throw unsupported(expr);
  }

  /** Compiles a key or an element, and notes which of the collection's fields may hold it. */
  Operand content(Expr expr) {
    noteContent(RuleSyntax.withoutParentheses(expr));
    return compile(expr);
  }

  private void noteContent(Expr expr) {
    String name = expr.dottedName();
    if (name != null) {
      rule.contentNames.add(name.substring(name.lastIndexOf('.') + 1));
    }
    if (name != null && nesting == 0) {
      rule.contentFields.add(name.startsWith("this.") ? name.substring("this.".length()) : name);
      rule.stores = true;
    } else if (expr instanceof Expr.Case || expr instanceof Expr.Call) {
      expr.operands().forEach(this::noteContent);
    }
  }

  private static Operand literal(Expr.Literal literal) {
    Object value = literal.value();
    if (value instanceof String) {
      throw RuleSyntax.invalid(
          literal, "a layout has no use for text", "Write the name of a field without quotes.");
    }
    return scope -> value;
  }

  private Operand word(Expr.Word word) {
    return switch (word.name()) {
      case "this" -> THIS;
      case "@key" -> RecipeScope::key;
      case "@index" -> {
        rule.readsIndex = true;
        yield RecipeScope::index;
      }
      default -> {
        if (word.name().startsWith("@")) {
          throw RuleSyntax.invalid(
              word, word.name() + " means nothing here", "A layout has @key, @index and @outer.x.");
        }
        yield fieldOfThis(word.name());
      }
    };
  }

  private Operand fieldOfThis(String name) {
    if (nesting > 0 && !CONSTANT.matcher(name).matches()) {
      return new FieldOperands.Other(THIS, indexIn(rule.otherFields, name));
    }
    if (optional == null) {
      rule.required.add(List.of(name));
    } else {
      optional.add(name);
    }
    return new FieldOperands.Own(indexIn(rule.ownFields, name));
  }

  private Operand member(Expr.Member member) {
    String owner = member.owner().dottedName();
    if ("this".equals(owner)) {
      return fieldOfThis(member.name());
    }
    if (OUTER.equals(owner) && nesting > 0) {
      Operand outer =
          new OperandCompiler(rule, nesting - 1, optional)
              .word(new Expr.Word(member.name(), member.nameSpan()));
      return outer instanceof FieldOperands.Own
          ? outer
          : scope -> outer.value(requireNonNull(scope.outer()));
    }
    if (member.name().matches("[*@].*|.*::.*")) {
      throw unsupported(member);
    }
    return new FieldOperands.Other(
        compile(member.owner()), indexIn(rule.otherFields, member.name()));
  }

  private Operand unary(Expr.Unary unary) {
    Operand operand = compile(unary.operand());
    return switch (unary.operator()) {
      case NOT -> scope -> !operand.isTrue(scope);
      case SUBTRACT -> scope -> -operand.number(scope);
      case BIT_NOT -> scope -> ~operand.number(scope);
      default -> throw unsupported(unary);
    };
  }

  private Operand binary(Expr.Binary binary) {
    Operand left = compile(binary.left());
    if (binary.operator() == Operator.INSTANCEOF) {
      int test = rule.classTests.size();
      rule.classTests.add(LayoutClasses.of(binary.right()));
      return scope ->
          left.value(scope) instanceof Ref ref
              && scope.rule().classTests.get(test).of(scope.objects().classOf(ref.id()));
    }
    Operand right = compile(binary.right());
    return switch (binary.operator()) {
      case AND -> scope -> left.isTrue(scope) && right.isTrue(scope);
      case OR -> scope -> left.isTrue(scope) || right.isTrue(scope);
      case EQUAL -> scope -> same(left.value(scope), right.value(scope));
      case NOT_EQUAL -> scope -> !same(left.value(scope), right.value(scope));
      case LESS -> scope -> left.number(scope) < right.number(scope);
      case LESS_OR_EQUAL -> scope -> left.number(scope) <= right.number(scope);
      case GREATER -> scope -> left.number(scope) > right.number(scope);
      case GREATER_OR_EQUAL -> scope -> left.number(scope) >= right.number(scope);
      default -> {
        LongBinaryOperator operation = arithmetic(binary);
        yield scope -> operation.applyAsLong(left.number(scope), right.number(scope));
      }
    };
  }

  private static LongBinaryOperator arithmetic(Expr.Binary binary) {
    return switch (binary.operator()) {
      case ADD -> (a, b) -> a + b;
      case SUBTRACT -> (a, b) -> a - b;
      case MULTIPLY -> (a, b) -> a * b;
      case DIVIDE -> (a, b) -> a / divisor(b);
      case REMAINDER -> (a, b) -> a % divisor(b);
      case SHIFT_LEFT -> (a, b) -> a << b;
      case SHIFT_RIGHT -> (a, b) -> a >> b;
      case SHIFT_RIGHT_UNSIGNED -> (a, b) -> a >>> b;
      case BIT_AND -> (a, b) -> a & b;
      case BIT_OR -> (a, b) -> a | b;
      case BIT_XOR -> (a, b) -> a ^ b;
      default -> throw unsupported(binary);
    };
  }

  private static long divisor(long number) {
    if (number == 0) {
      throw Misfit.contradiction();
    }
    return number;
  }

  /**
   * Primitives of any type equal a whole number of their value. As in hash tables, -0.0 is not 0.
   */
  static boolean same(@Nullable Object value, @Nullable Object other) {
    if (value == Operand.REMOVED || other == Operand.REMOVED) {
      throw Misfit.redacted();
    }
    if (other instanceof Long number) {
      if (value instanceof Double fraction) {
        return Double.compare(fraction, number.doubleValue()) == 0;
      }
      if (value instanceof String character) {
        return character.charAt(0) == number;
      }
    }
    return Objects.equals(value, other);
  }

  private Operand in(Expr.In in) {
    Operand subject = compile(in.subject());
    List<Operand> candidates = in.candidates().stream().map(this::compile).toList();
    return scope -> {
      Object value = subject.value(scope);
      for (Operand candidate : candidates) {
        if (same(value, candidate.value(scope))) {
          return true;
        }
      }
      return false;
    };
  }

  private Operand choice(Expr.Case choice) {
    List<Operand> conditions = choice.conditions().stream().map(this::compile).toList();
    List<Operand> results = choice.results().stream().map(this::compile).toList();
    Operand otherwise = choice.otherwise() == null ? NULL : compile(choice.otherwise());
    return scope -> {
      for (int i = 0; i < conditions.size(); i++) {
        if (conditions.get(i).isTrue(scope)) {
          return results.get(i).value(scope);
        }
      }
      return otherwise.value(scope);
    };
  }

  private Operand call(Expr.Call call) {
    return switch (RuleSyntax.nameOf(call)) {
      case "either" -> either(RuleSyntax.arguments(call, "field, other"));
      case "try" -> new FieldOperands.Either(mayBeAbsent(call), NULL);
      case "known" -> {
        Operand field = mayBeAbsent(call);
        yield scope -> field.find(scope) != Operand.ABSENT;
      }
      case "length" -> {
        Operand array = operands(call, "array").get(0);
        yield scope -> (long) scope.reading().reader.length(array.array(scope));
      }
      case "bit_count" -> {
        Operand bits = operands(call, "int").get(0);
        yield scope -> (long) Integer.bitCount((int) bits.number(scope));
      }
      case "bit" -> {
        List<Operand> given = operands(call, "bits, index");
        yield scope -> bit(given.get(0), given.get(1).count(scope), scope);
      }
      case "as_element" -> {
        List<Operand> given = operands(call, "number, array");
        yield scope -> asElement(given.get(0).number(scope), given.get(1).array(scope), scope);
      }
      default ->
          throw RuleSyntax.invalid(
              call,
              call.name() + "() gives no value in a layout",
              "The functions there are either, try, known, length, bit, bit_count and as_element.");
    };
  }

  private List<Operand> operands(Expr.Call call, String parameters) {
    return RuleSyntax.arguments(call, parameters).stream().map(this::compile).toList();
  }

  private Operand mayBeAbsent(Expr.Call call) {
    return new OperandCompiler(rule, nesting, new ArrayList<>()).operands(call, "field").get(0);
  }

  private Operand either(List<Expr> fields) {
    List<String> read = optional == null ? new ArrayList<>() : optional;
    OperandCompiler lenient = new OperandCompiler(rule, nesting, read);
    Operand first = lenient.compile(fields.get(0));
    int readByFirst = read.size();
    Operand second = lenient.compile(fields.get(1));
    if (optional == null && read.size() > readByFirst) {
      rule.required.add(read);
    }
    return new FieldOperands.Either(first, second);
  }

  /** A bit of a number, of an array of longs, or of a BitSet. */
  private static boolean bit(Operand bits, int index, RecipeScope scope) {
    Reading reading = scope.reading();
    Object word = bits.value(scope);
    if (word instanceof Ref ref) {
      int inner = reading.objects.field("words", "bits").reference(ref.id());
      int array = reading.arrayIn(inner == NONE ? ref.id() : inner);
      int slot = index / Long.SIZE;
      word = slot < reading.reader.length(array) ? reading.element(array, slot) : (Object) 0L;
    }
    if (!(word instanceof Long number)) {
      throw Misfit.contradiction();
    }
    return (number >>> (index % Long.SIZE) & 1) != 0;
  }

  /** A number as an array would give it: as a char, with a fraction, or as null. */
  private static @Nullable Object asElement(long number, int array, RecipeScope scope) {
    BasicType type = array == NONE ? null : scope.objects().classOf(array).elementType();
    if (type == BasicType.OBJECT) {
      return null;
    }
    if (type == BasicType.CHAR) {
      return String.valueOf((char) number);
    }
    return type == BasicType.FLOAT || type == BasicType.DOUBLE ? (Object) (double) number : number;
  }

  private static int indexIn(List<String> names, String name) {
    if (!names.contains(name)) {
      names.add(name);
    }
    return names.indexOf(name);
  }

  private static QueryError unsupported(Expr expr) {
    return RuleSyntax.invalid(
        expr,
        "a layout cannot compute this",
        "It has fields, whole numbers, array[index], arithmetic, conditions and 'case'.");
  }
}
