package dev.heapql;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.ParseError;
import dev.heapql.grammar.Statement;
import dev.heapql.grammar.Syntax;
import dev.heapql.model.collections.CustomLayouts;
import dev.heapql.model.collections.LayoutRule;
import dev.heapql.query.bind.definitions.BoundUserRules;
import dev.heapql.query.bind.definitions.BuiltInRules;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.builtin.Builtins;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.context.Dataset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collector;

/** What some extensions have declared, with no two declarations in conflict. */
record Extensions(CustomLayouts layouts, List<Callable> callables) {
  static final Extensions NONE = new Extensions(CustomLayouts.NONE, List.of());

  /** A function, aggregate or source. Its entry in a catalog belongs to one heap. */
  interface Callable {
    Catalog addTo(Catalog catalog, ExtensionDefs defs);
  }

  static Extensions of(List<? extends Extension> extensions) {
    Declarations all = new Declarations();
    extensions.forEach(all::addAllOf);
    // Of an extension's layouts the first that fits is used, and of rules the last.
    List<LayoutRule> rules = new ArrayList<>();
    all.layouts.forEach(layout -> rules.addAll(0, layout.rules()));
    return new Extensions(new CustomLayouts(List.copyOf(rules)), List.copyOf(all.callables));
  }

  Catalog catalogFor(OpenHeap heap) {
    Catalog catalog = Builtins.CATALOG;
    for (Callable callable : callables) {
      catalog = callable.addTo(catalog, new ExtensionDefs(heap));
    }
    return catalog;
  }

  private static final class Declarations implements Extension.Registrar {
    private final List<Callable> callables = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final List<ContainerLayout> layouts = new ArrayList<>();
    private int layoutsOfEarlierExtensions;

    void addAllOf(Extension extension) {
      layoutsOfEarlierExtensions = layouts.size();
      try {
        extension.register(this);
      } catch (HeapQlException | OutOfMemoryError e) {
        throw e;
      } catch (Throwable e) {
        String problem = "the extension " + extension.getClass().getName() + " failed: " + e;
        throw new HeapQlException(
            HeapQlException.Kind.WRONG_QUERY, ErrorCode.FUNCTION_FAILED, problem, null, "", e);
      }
    }

    @Override
    public void function(Signature signature, Column.Type result, Function<Row, ?> body) {
      DeclaredType type = resultType(signature, result);
      add(signature, (catalog, defs) -> catalog.with(defs.function(signature, type, body)));
    }

    @Override
    public void aggregate(Signature signature, Column.Type result, Collector<Row, ?, ?> collector) {
      if (signature.parameters.size() != 1) {
        throw invalid("an aggregate has one parameter, unlike " + signature);
      }
      DeclaredType type = resultType(signature, result);
      add(signature, (catalog, defs) -> catalog.with(defs.aggregate(signature, type, collector)));
    }

    @Override
    public void source(Signature signature, List<Column> declared, Extension.Source source) {
      List<Column> columns = List.copyOf(declared);
      if (columns.isEmpty()) {
        throw invalid("the source " + signature + " has no columns");
      }
      Set<String> columnNames = new HashSet<>();
      for (Column column : columns) {
        resultType(signature, column.type());
        if (!columnNames.add(Signature.checked(column.name()))) {
          throw taken(signature + " has two columns named " + column.name());
        }
      }
      add(signature, (catalog, defs) -> catalog.with(defs.source(signature, columns, source)));
    }

    @Override
    public void container(ContainerLayout layout) {
      String name = layout.className;
      if (CustomLayouts.isBuiltIn(name)) {
        throw taken("the layout of " + name + " is built in, and cannot be declared again");
      }
      for (int i = 0; i < layouts.size(); i++) {
        ContainerLayout other = layouts.get(i);
        if (other.className.equals(name) && i < layoutsOfEarlierExtensions) {
          throw taken("two extensions declare the layout of " + name);
        }
        if (other.className.equals(name) && other.kind != layout.kind) {
          throw taken(name + " is declared as two kinds of collection");
        }
      }
      layouts.add(layout);
    }

    private void add(Signature signature, Callable callable) {
      String name = signature.name;
      if (new Definitions(
                  Builtins.CATALOG,
                  new BuiltInRules(Dataset.NONE),
                  BoundUserRules.none(Builtins.CATALOG))
              .hasMeaningAsCall(name)
          || !parsesAsCall(name)) {
        throw taken(name + "() is built in, and cannot be defined again");
      }
      if (!names.add(name)) {
        throw taken(name + "() is declared twice");
      }
      callables.add(callable);
    }

    /** Some keywords do, and some do not. */
    private static boolean parsesAsCall(String name) {
      try {
        return Syntax.parse(name + "(1, 2)").get(0) instanceof Statement.Evaluate statement
            && statement.query() instanceof Expr.Call;
      } catch (ParseError e) {
        return false;
      }
    }

    private static DeclaredType resultType(Signature signature, Column.Type type) {
      if (type == Column.Type.PATH) {
        throw invalid(signature + " cannot give a path, as only HeapQL makes those");
      }
      return DeclaredType.of(type);
    }

    private static HeapQlException taken(String problem) {
      return Failures.wrongCall(ErrorCode.DUPLICATE_NAME, problem, "");
    }

    private static HeapQlException invalid(String problem) {
      return Failures.wrongCall(ErrorCode.INVALID_CALL, problem, "");
    }
  }
}
