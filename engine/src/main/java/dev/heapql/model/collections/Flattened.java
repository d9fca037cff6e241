package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a recipe gives for each entry of some content, one after the other. */
final class Flattened implements Content {
  private final Content source;
  private final RecipeScope scope;
  private final Descent descent;
  private final Recipe body;

  /** Makes the scope of the recipe for one entry of the source. */
  interface Descent {
    RecipeScope into(RecipeScope outer, Entry entry, long position);
  }

  Flattened(Content source, RecipeScope scope, Descent descent, Recipe body) {
    this.source = source;
    this.scope = scope;
    this.descent = descent;
    this.body = body;
    scope.reading().markLazy();
  }

  @Override
  public EntryCursor cursor() {
    return new Cursor(source.cursor());
  }

  @Override
  public long size() {
    if (body instanceof Recipe.One) {
      return source.size();
    }
    Cursor cursor = new Cursor(source.cursor());
    long size = 0;
    while (cursor.advance()) {
      size += cursor.sizeOfCurrent();
    }
    return size;
  }

  @Override
  public boolean hasRandomAccess() {
    return body instanceof Recipe.One && source.hasRandomAccess();
  }

  @Override
  public long capacity() {
    return source.capacity();
  }

  /** It passes over whole groups by their size. */
  @Override
  public @Nullable Entry at(long index) {
    if (body instanceof Recipe.One one) {
      Entry entry = source.at(index);
      return entry == null ? null : one.entry(descent.into(scope, entry, index));
    }
    Cursor cursor = new Cursor(source.cursor());
    long rest = index;
    while (cursor.advance()) {
      long size = cursor.sizeOfCurrent();
      if (rest < size) {
        return cursor.group == null ? cursor.single : cursor.group.at(rest);
      }
      rest -= size;
    }
    return null;
  }

  /** A bucket only holds candidates, so it does no harm that the recipe may change the keys. */
  @Override
  public Optional<Supplier<EntryCursor>> bucket(int hashCode) {
    return scope.rule().compiled.readsIndex
        ? Optional.empty()
        : source.bucket(hashCode).map(bucket -> () -> new Cursor(bucket.get()));
  }

  private final class Cursor implements EntryCursor {
    private final EntryCursor outer;
    private EntryCursor inner = EMPTY;
    private long position;

    /** What the current entry of the source gives: a group, or else one entry or none. */
    private @Nullable Content group;

    private @Nullable Entry single;

    Cursor(EntryCursor outer) {
      this.outer = outer;
    }

    @Override
    public @Nullable Entry next() {
      Entry entry = inner.next();
      while (entry == null && advance()) {
        inner = group == null ? EMPTY : group.cursor();
        entry = group == null ? single : inner.next();
      }
      return entry;
    }

    long sizeOfCurrent() {
      return group != null ? group.size() : single != null ? 1 : 0;
    }

    boolean advance() {
      Entry entry = outer.next();
      if (entry == null) {
        return false;
      }
      RecipeScope at = descent.into(scope, entry, position++);
      Recipe recipe = body.choose(at);
      if (recipe instanceof Recipe.Part part) {
        RecipeScope inPart = part.enter(at);
        recipe = inPart == null ? Recipe.EMPTY : Reading.recipeOf(inPart);
        at = inPart == null ? at : inPart;
      }
      if (recipe instanceof Recipe.Single one) {
        single = one.entry(at);
        group = null;
      } else {
        scope.reading().visit();
        group = recipe.read(at);
      }
      return true;
    }
  }
}
