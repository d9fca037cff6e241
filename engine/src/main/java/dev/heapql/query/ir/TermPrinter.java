package dev.heapql.query.ir;

import dev.heapql.model.objects.Ref;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Type;
import dev.heapql.work.Amounts;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes terms for {@code explain}. */
final class TermPrinter {
  private static final int LONGEST_TEXT = 60;

  private final Context context;

  TermPrinter(Context context) {
    this.context = context;
  }

  String print(List<Term> terms) {
    return terms.stream().map(this::print).collect(Collectors.joining(", "));
  }

  /** Operands of an operator, each in parentheses if it needs them. */
  String print(List<Term> terms, String operator) {
    return terms.stream().map(this::operand).collect(Collectors.joining(" " + operator + " "));
  }

  String printConditions(List<Term> conditions) {
    return conditions.stream()
        .map(each -> each instanceof Term.Conditional ? operand(each) : print(each))
        .collect(Collectors.joining(" and "));
  }

  String print(Term term) {
    if (term instanceof Term.Constant constant) {
      return print(constant.value(), constant.type());
    }
    if (term instanceof Term.Column column) {
      return column.symbol().toString();
    }
    if (term instanceof Term.Field field) {
      return member(field.row(), field.column().name());
    }
    if (term instanceof Term.Member member) {
      return member(member.owner(), member.name());
    }
    if (term instanceof Term.Tuple tuple) {
      return "(" + print(tuple.fields()) + ")";
    }
    if (term instanceof Term.Call call) {
      return call(call);
    }
    if (term instanceof Term.Conditional conditional) {
      return conditional(conditional);
    }
    if (term instanceof Term.Subquery subquery) {
      return subquery.use() == Term.Subquery.Use.EMPTY ? "empty(subquery)" : "(subquery)";
    }
    return print(term.operands(), term instanceof Term.Equal ? "=" : "in");
  }

  private String member(Term owner, String name) {
    boolean isBare = owner instanceof Term.Column column && column.symbol().isUnnamed();
    return isBare ? name : operand(owner) + "." + name;
  }

  private String call(Term.Call call) {
    return switch (call.notation()) {
      case FUNCTION -> call.name() + "(" + print(call.operands()) + ")";
      case INFIX -> print(call.operands(), call.name());
      case SUFFIX -> operand(call.operands().get(0)) + " " + call.name();
      case IMPLICIT -> print(call.operands());
    };
  }

  private String conditional(Term.Conditional term) {
    return switch (term.form()) {
      case AND -> printConditions(term.operands());
      case OR -> term.operands().stream().map(this::print).collect(Collectors.joining(" or "));
      case COALESCE -> "coalesce(" + print(term.operands()) + ")";
      case CASE -> choice(term.operands());
    };
  }

  private String choice(List<Term> operands) {
    StringBuilder text = new StringBuilder("case");
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      text.append(" when ").append(print(operands.get(i)));
      text.append(" then ").append(print(operands.get(i + 1)));
    }
    return text + " else " + print(operands.get(operands.size() - 1)) + " end";
  }

  private String operand(Term term) {
    return isOperation(term) ? "(" + print(term) + ")" : print(term);
  }

  private static boolean isOperation(Term term) {
    if (term instanceof Term.Call call) {
      return call.notation() == Term.Notation.IMPLICIT
          ? call.operands().stream().anyMatch(TermPrinter::isOperation)
          : call.notation() != Term.Notation.FUNCTION;
    }
    if (term instanceof Term.Conditional conditional) {
      return conditional.form() == Term.Conditional.Form.AND
          || conditional.form() == Term.Conditional.Form.OR;
    }
    return term instanceof Term.Equal || term instanceof Term.In;
  }

  private String print(@Nullable Object value, Type type) {
    if (value instanceof Ref ref) {
      return context.objects().describe(ref.id());
    }
    if (value instanceof String text) {
      return '"'
          + (text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text)
          + '"';
    }
    if (value instanceof List<?> list) {
      return "[" + Amounts.count(list.size(), "item", "items") + "]";
    }
    if (value instanceof Long number && type.kind() == Type.Kind.ADDRESS) {
      return "0x" + Long.toHexString(number);
    }
    return context.values().show(value);
  }
}
