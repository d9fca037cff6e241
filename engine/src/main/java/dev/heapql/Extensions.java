package dev.heapql;

import dev.heapql.model.collections.CustomLayout;
import dev.heapql.model.collections.CustomLayouts;
import java.util.ArrayList;
import java.util.List;

/** What some extensions have declared, with no two declarations in conflict. */
record Extensions(CustomLayouts layouts) {
  static final Extensions NONE = new Extensions(CustomLayouts.NONE);

  static Extensions of(List<? extends Extension> extensions) {
    Declarations declarations = new Declarations();
    extensions.forEach(declarations::addAllOf);
    return new Extensions(new CustomLayouts(List.copyOf(declarations.layouts)));
  }

  private static final class Declarations implements Extension.Registrar {
    private final List<CustomLayout> layouts = new ArrayList<>();
    private int layoutsOfEarlierExtensions;

    void addAllOf(Extension extension) {
      layoutsOfEarlierExtensions = layouts.size();
      try {
        extension.register(this);
      } catch (HeapQlException e) {
        throw e;
      } catch (RuntimeException | LinkageError e) {
        throw new HeapQlException(
            HeapQlException.Kind.WRONG_QUERY,
            ErrorCode.FUNCTION_FAILED,
            "the extension " + extension.getClass().getName() + " failed: " + e,
            null,
            "",
            e);
      }
    }

    @Override
    public void container(ContainerLayout layout) {
      String name = layout.declared.className();
      if (CustomLayouts.isBuiltIn(name)) {
        throw taken("the layout of " + name + " is built in, and cannot be declared again");
      }
      for (int i = 0; i < layouts.size(); i++) {
        CustomLayout other = layouts.get(i);
        if (other.className().equals(name) && i < layoutsOfEarlierExtensions) {
          throw taken("two extensions declare the layout of " + name);
        }
        if (other.className().equals(name) && other.kind() != layout.declared.kind()) {
          throw taken(name + " is declared as two kinds of collection");
        }
      }
      layouts.add(layout.declared);
    }

    private static HeapQlException taken(String problem) {
      return Failures.wrongCall(ErrorCode.DUPLICATE_NAME, problem, "");
    }
  }
}
