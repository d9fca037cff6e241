package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers.Kind;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a collection by its rule, and of the parts and collections inside it. It bounds
 * the work, so that a structure with a cycle is only a misfit.
 */
final class Reading {
  /** Persistent collections share their parts, so there may be more visits than objects. */
  private static final long FEWEST_VISITS_ALLOWED = 1 << 24;

  final HeapObjects objects;
  final InternalsReader reader;
  final Containers containers;
  final boolean checksSubclasses;
  private long visits;
  private long work;
  private boolean isLazy;

  Reading(Containers containers, InternalsReader reader, boolean checksSubclasses) {
    this.containers = containers;
    this.reader = reader;
    this.objects = reader.objects;
    this.checksSubclasses = checksSubclasses;
  }

  /** Says that a misfit may yet turn up when the entries are listed. */
  void markLazy() {
    isLazy = true;
  }

  boolean isLazy() {
    return isLazy;
  }

  /** Notes so many slots to look at, which tells whether a check is worth remembering. */
  void addWork(long slots) {
    work += slots;
  }

  long work() {
    return work + visits;
  }

  void startPass() {
    visits = 0;
  }

  void visit() {
    Job.checkpoint(++visits);
    if (visits > FEWEST_VISITS_ALLOWED && visits > 4L * objects.count()) {
      throw Misfit.contradiction();
    }
  }

  RecipeScope enter(BoundRule rule, int id, int depth) {
    if (depth >= Containers.MAX_VIEW_DEPTH) {
      throw Misfit.contradiction();
    }
    visit();
    return new RecipeScope(this, rule, id, new Ref(id), null, 0, null, depth);
  }

  /** A collection may be a part of a larger one of its class, as a subtree is. */
  RecipeScope enterPart(int id, int outerDepth) {
    HeapClass type = objects.classOf(id);
    List<BoundRule> rules = containers.ruled.asPart(type);
    for (int i = 0; i < rules.size(); i++) {
      if (rules.get(i).missing.isEmpty()) {
        return enter(rules.get(i), id, outerDepth + 1);
      }
    }
    BoundRule whole = ruleOf(id);
    if (whole != null) {
      return enter(whole, id, outerDepth + 1);
    }
    throw rules.isEmpty()
        ? Misfit.contradiction()
        : new Misfit(Unreadable.lacking(rules.get(0).missing), false);
  }

  static Recipe recipeOf(RecipeScope scope) {
    Recipe recipe = scope.rule().compiled.recipe;
    if (recipe == null) {
      throw Misfit.contradiction();
    }
    return recipe.choose(scope);
  }

  /** The rule that alone decides what a collection holds, if there is one. */
  @Nullable BoundRule ruleOf(int id) {
    ContainerType type = containers.typeOf(id);
    return type.added() == null && type.layout() instanceof BoundRule rule ? rule : null;
  }

  /** The content of another collection. */
  Content wrapped(int id, Recipe.Gives wanted, int outerDepth) {
    if (id == NONE || !gives(id, wanted)) {
      throw Misfit.contradiction();
    }
    BoundRule rule = ruleOf(id);
    if (rule != null) {
      RecipeScope scope = enter(rule, id, outerDepth + 1);
      return recipeOf(scope).read(scope);
    }
    visit();
    Content content = containers.content(id, outerDepth + 1, checksSubclasses);
    if (reader.isArray(id) && !objects.hasElements(id)) {
      return unlisted(content.size());
    }
    if (content.isListable()) {
      return content;
    }
    long size = content.size();
    if (size < 0) {
      throw new Misfit(content.whyUnreadable().orElse(Unreadable.CONTRADICTED), false);
    }
    return unlisted(size);
  }

  /** A list read as a map would have null keys, and a map read as a list would lose its keys. */
  private boolean gives(int id, Recipe.Gives wanted) {
    boolean isMap = containers.typeOf(id).kind() == Kind.MAP;
    return wanted == Recipe.Gives.EITHER || isMap == (wanted == Recipe.Gives.ENTRIES);
  }

  /** So many elements, which are not in the dump. */
  Content unlisted(long size) {
    markLazy();
    return new ArrayLayouts.Computed(
        size,
        index -> {
          throw Misfit.notInDump();
        });
  }

  int arrayIn(int id) {
    if (id == NONE || reader.isArray(id)) {
      return id;
    }
    int array =
        containers.typeOf(id).kind() == Kind.ARRAY ? objects.field("array").reference(id) : NONE;
    if (!reader.isArray(array)) {
      throw Misfit.contradiction();
    }
    return array;
  }

  /** Whether a tool has stripped the array of its elements. */
  boolean isLost(int array) {
    return array != NONE && !objects.hasElements(array);
  }

  /** A size often holds without the element, as where a map keeps its key 0 apart. */
  @Nullable Object elementOrRemoved(int array, long index) {
    return objects.redaction().isPresent() && isLost(array)
        ? Operand.REMOVED
        : element(array, index);
  }

  @Nullable Object element(int array, long index) {
    if (index < 0 || index >= reader.length(array)) {
      throw Misfit.contradiction();
    }
    Object element = objects.element(array, (int) index);
    if (element == null && isLost(array)) {
      throw Misfit.notInDump();
    }
    return element;
  }
}
