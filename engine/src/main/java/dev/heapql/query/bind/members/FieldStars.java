package dev.heapql.query.bind.members;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.model.DeclaredOrder;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.names.DottedNameBinder;
import dev.heapql.query.bind.queries.SelectList;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Spells out {@code x.*} in a select list as {@code x.a, x.b, …}, where {@code x} is an object. The
 * fields are those of the nearest class that all its values belong to.
 *
 * <p>For the alias of a source with columns of its own, {@code x.*} is left as it is.
 */
public final class FieldStars {
  private final Binder binder;
  private final Expr.Select select;

  private FieldStars(Binder binder, Expr.Select select) {
    this.binder = binder;
    this.select = select;
  }

  /** The items of a query, given a binder that sees its sources. */
  public static List<Expr.Item> expand(Binder binder, Expr.Select select) {
    List<Expr.Item> items = new ArrayList<>();
    for (Expr.Item item : select.items()) {
      if (item.value() instanceof Expr.Member star && star.name().equals("*")) {
        items.addAll(new FieldStars(binder, select).expand(item, star));
      } else {
        items.add(item);
      }
    }
    return items.size() == 1 || items.equals(select.items()) ? items : qualified(items, select);
  }

  private List<Expr.Item> expand(Expr.Item item, Expr.Member star) {
    Expr owner = isOnlySource(star.owner()) ? new Expr.Word("this", star.span()) : star.owner();
    Optional<Scope.Row> row = rowNamed(owner);
    if (row.isEmpty() && isPackage(star)) {
      return List.of(item);
    }
    if (item.alias() != null) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY, star.span(), "this gives several columns, and takes no alias");
    }
    if (row.isPresent()) {
      return ofSource(item, star, owner, row.get());
    }
    Term value = binder.value(owner);
    List<Expr.Item> fields = fields(owner, value.type(), star);
    if (fields.isEmpty()) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          star.span(),
          noFields(star),
          value.type().mayBeObject() ? useFields(star) : "It is not an object.");
    }
    return fields;
  }

  private List<Expr.Item> ofSource(Expr.Item item, Expr.Member star, Expr owner, Scope.Row row) {
    if (row.type().isObjects() && row.type().columns().isEmpty()) {
      List<Expr.Item> fields = fields(owner, row.whole().type(), star);
      if (!fields.isEmpty()) {
        return fields;
      }
      binder.context.note(noFields(star) + ", so it gives the default columns. " + useFields(star));
    }
    boolean byAlias = row.alias() != null && row.alias().equals(owner.dottedName());
    return List.of(byAlias ? item : new Expr.Item(new Expr.Star(star.span()), null));
  }

  /** As in {@code select Order.* from Order}. */
  private boolean isOnlySource(Expr owner) {
    return select.sources().size() == 1
        && owner.dottedName() != null
        && Objects.equals(owner.dottedName(), select.sources().get(0).rows().dottedName());
  }

  private Optional<Scope.Row> rowNamed(Expr owner) {
    List<Scope.Row> rows = binder.scope.rows();
    String name = owner instanceof Expr.Word word ? word.name() : "";
    return rows.stream()
        .filter(row -> name.equals(row.alias()) || (name.equals("this") && rows.size() == 1))
        .findFirst();
  }

  private boolean isPackage(Expr.Member star) {
    DottedNameBinder names = new DottedNameBinder(binder);
    return star.dottedName() != null
        && names.startsWithClass(star)
        && !names.hasClassPrefix(star.owner());
  }

  private List<Expr.Item> fields(Expr owner, Type type, Expr.Member star) {
    if (!type.mayBeObject() || type.kind() == Type.Kind.CLASS || type.candidates().isOpen()) {
      return List.of();
    }
    List<HeapClass> classes = type.candidates().list(binder.context.snapshot());
    HeapClass common = MemberTypes.commonSuperclass(classes);
    List<Expr.Item> items = new ArrayList<>();
    for (Field field : DeclaredOrder.fieldsOf(common, binder.context.snapshot())) {
      String name = FieldNames.spelling(field, classes);
      items.add(new Expr.Item(new Expr.Member(owner, name, star.nameSpan(), star.span()), null));
    }
    return items;
  }

  /** A field whose name another column has too is called {@code x.name}. */
  private static List<Expr.Item> qualified(List<Expr.Item> items, Expr.Select select) {
    Map<String, Long> uses =
        items.stream().collect(Collectors.groupingBy(SelectList::nameOf, Collectors.counting()));
    List<Expr.Item> named = new ArrayList<>();
    for (Expr.Item item : items) {
      String name = SelectList.nameOf(item);
      boolean clashes = !select.items().contains(item) && uses.getOrDefault(name, 0L) > 1;
      named.add(
          clashes
              ? new Expr.Item(
                  item.value(), item.value().span().text().replaceFirst("\\*$", "") + name)
              : item);
    }
    return named;
  }

  private static String noFields(Expr.Member star) {
    return "no fields are known that every " + star.owner().span().text() + " has";
  }

  private static String useFields(Expr.Member star) {
    return "fields(" + star.owner().span().text() + ") has a row for each field of each object.";
  }
}
