package dev.heapql.model.trace;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.collections.Places;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.references.Link;
import dev.heapql.model.text.Texts;
import dev.heapql.model.values.JdkValue;
import dev.heapql.model.values.UnreadableValue;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Renders an object's index or key in a collection. */
final class Subscripts {
  /** A subscript that is left out. */
  static final String ANY = "[…]";

  private static final String HIDDEN_KEY = "…";
  private static final int LONGEST_KEY = 60;

  private Subscripts() {}

  /** The subscript of the target of a link from a collection's internals, if it has one there. */
  static Optional<ReferenceText> of(Snapshot snapshot, int container, Link last) {
    Containers containers = Containers.of(snapshot);
    HeapClass type = snapshot.objects().classOf(container);
    if (!containers.hasPositions(container)) {
      return Optional.empty();
    }
    String element = type.simpleName() + " element";
    Containers.Kind kind = containers.kindOf(type);
    Object key = keyOfNode(snapshot, container, last.source());
    if (key != null && kind != Containers.Kind.MAP) {
      // A view of a map has no indexes worth a search, and a set of its keys lacks its values.
      boolean contained = kind != Containers.Kind.SET || key.equals(new Ref(last.target()));
      return contained ? Optional.of(ReferenceText.plain(ANY, element)) : Optional.empty();
    }
    return switch (kind) {
      case NONE -> Optional.empty();
      case ARRAY -> Optional.of(ReferenceText.plain(last.label(), ""));
      case SET -> Optional.of(ReferenceText.plain(ANY, element));
      case LIST, QUEUE -> {
        int slot = last.field() == null ? last.slot() : -1;
        long index = containers.indexOf(container, last.target(), slot);
        yield index < 0
            ? Optional.empty()
            : Optional.of(ReferenceText.plain("[" + index + "]", element));
      }
      case MAP ->
          Optional.ofNullable(containers.entryIn(container, last.source(), last.slot()))
              .flatMap(entry -> ofEntry(snapshot, type, entry, new Ref(last.target())));
    };
  }

  /** The subscript of a place in a collection that has a layout rule. */
  static ReferenceText of(Snapshot snapshot, int container, Places.Place place) {
    HeapClass type = snapshot.objects().classOf(container);
    String element = type.simpleName() + " element";
    return switch (Containers.of(snapshot).kindOf(type)) {
      case MAP -> place.isKey() ? ofKey(type) : ofValue(snapshot, type, place.key());
      case SET, NONE -> ReferenceText.plain(ANY, element);
      case ARRAY -> ReferenceText.plain("[" + place.index() + "]", "");
      case LIST, QUEUE ->
          ReferenceText.plain(
              place.index() == Places.Place.UNKNOWN_INDEX ? ANY : "[" + place.index() + "]",
              element);
    };
  }

  private static @Nullable Object keyOfNode(Snapshot snapshot, int container, int part) {
    Containers containers = Containers.of(snapshot);
    boolean node = containers.isInternal(snapshot.objects().classOf(part));
    Containers.Entry entry = node ? containers.entryIn(container, part, -1) : null;
    return entry == null ? null : entry.key();
  }

  private static Optional<ReferenceText> ofEntry(
      Snapshot snapshot, HeapClass map, Containers.Entry entry, Ref target) {
    if (target.equals(entry.value())) {
      return Optional.of(ofValue(snapshot, map, entry.key()));
    }
    return target.equals(entry.key()) ? Optional.of(ofKey(map)) : Optional.empty();
  }

  private static ReferenceText ofValue(Snapshot snapshot, HeapClass map, @Nullable Object key) {
    return new ReferenceText("[" + literal(snapshot, key) + "]", ANY, map.simpleName() + " value");
  }

  private static ReferenceText ofKey(HeapClass map) {
    return ReferenceText.plain(".keySet()" + ANY, map.simpleName() + " key");
  }

  private static String literal(Snapshot snapshot, @Nullable Object key) {
    if (!(key instanceof Ref ref)) {
      return snapshot.lacksSecrets() ? HIDDEN_KEY : String.valueOf(key);
    }
    String keyword = clojureKeyword(snapshot, ref.id());
    if (keyword != null) {
      return '"' + escape(shorten(keyword)) + '"';
    }
    HeapObjects objects = snapshot.objects();
    HeapClass represented = objects.asClass(ref.id());
    if (represented != null) {
      return represented.simpleName() + ".class";
    }
    HeapClass type = objects.classOf(ref.id());
    Texts.Form form = snapshot.texts().formOf(type);
    boolean value = form == Texts.Form.STRING || form == Texts.Form.BOX || form == Texts.Form.ENUM;
    String text =
        value ? snapshot.texts().text(ref.id(), LONGEST_KEY + 1) : jdkValue(snapshot, ref);
    if (text == null && snapshot.lacksSecrets()) {
      return HIDDEN_KEY;
    }
    if (text == null) {
      return type.simpleName() + "@0x" + Long.toHexString(objects.address(ref.id()));
    }
    if (type.name().equals("java.lang.Character")) {
      return "'" + escape(text) + "'";
    }
    return form == Texts.Form.STRING ? '"' + escape(shorten(text)) + '"' : escape(text);
  }

  /** A date, a UUID or the like as its text; null for any other key, or one that cannot be read. */
  private static @Nullable String jdkValue(Snapshot snapshot, Ref key) {
    try {
      return JdkValue.of(snapshot.objects().classOf(key.id()))
          .map(type -> shorten(type.read(snapshot, key.id()).toString()))
          .orElse(null);
    } catch (UnreadableValue e) {
      return null;
    }
  }

  private static String shorten(String text) {
    if (text.length() <= LONGEST_KEY) {
      return text;
    }
    boolean splitsPair = Character.isHighSurrogate(text.charAt(LONGEST_KEY - 1));
    return text.substring(0, splitsPair ? LONGEST_KEY - 1 : LONGEST_KEY) + "…";
  }

  /** Most keys of a Clojure program are keywords. Null for any other, or one that is hidden. */
  private static @Nullable String clojureKeyword(Snapshot snapshot, int key) {
    HeapObjects objects = snapshot.objects();
    if (!objects.classOf(key).name().equals("clojure.lang.Keyword")) {
      return null;
    }
    int symbol = objects.field("sym").reference(key);
    String namespace = textOf(snapshot, objects.field("ns").reference(symbol));
    String name = textOf(snapshot, objects.field("name").reference(symbol));
    return name == null ? null : ":" + (namespace == null ? "" : namespace + "/") + name;
  }

  private static @Nullable String textOf(Snapshot snapshot, int string) {
    return string == HeapObjects.NONE ? null : snapshot.texts().text(string, LONGEST_KEY + 1);
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> escaped.append('\\').append(c);
        case '\n' -> escaped.append("\\n");
        case '\t' -> escaped.append("\\t");
        default ->
            escaped.append(Character.isISOControl(c) ? String.format("\\u%04x", (int) c) : c);
      }
    }
    return escaped.toString();
  }
}
