package dev.heapql.model.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Redaction;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Lazy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads Strings, boxes, enums and other objects that stand for a plain value. */
public final class Texts {
  /** Java cannot hold much more. Longer text is cut here. */
  public static final int MAX_CHARS = 1_000_000_000;

  private static final Set<String> BOXES =
      Set.of(
          "java.lang.Boolean",
          "java.lang.Character",
          "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double");

  /** What an object's class makes of it. */
  public enum Form {
    STRING,
    BOX,
    ENUM,
    BUILDER,
    THREAD,
    CHARACTERS,
    OTHER
  }

  private final HeapObjects objects;
  private final PerClass<Form> forms;
  private final PerClass<Optional<Field>> enumNames;
  private final PerClass<Optional<Field>> threadNames;
  private final PerClass<Map<Integer, String>> namesOfStatics;
  private final NamedField value;
  private final NamedField coder;
  private final NamedField offset;
  private final NamedField count;

  private final Charset utf16;

  /** In the view without secrets, what reads the names that it still has. Otherwise null. */
  private final @Nullable Texts withSecrets;

  private final Lazy<ThreadNameRedactor> harmless;

  public Texts(Classes classes, HeapObjects objects, @Nullable Texts withSecrets) {
    this.withSecrets = withSecrets;
    this.harmless = new Lazy<>(() -> new ThreadNameRedactor(classes));
    this.objects = objects;
    this.forms = classes.table(Texts::classify);
    this.enumNames = classes.table(type -> nameField(type, "java.lang.Enum"));
    this.threadNames = classes.table(type -> nameField(type, "java.lang.Thread"));
    this.namesOfStatics = classes.table(this::namesOfStatics);
    this.value = objects.field("value");
    this.coder = objects.field("coder");
    this.offset = objects.field("offset");
    this.count = objects.field("count");

    boolean bigEndian =
        objects.staticValue("java.lang.StringUTF16", "HI_BYTE_SHIFT") instanceof Long shift
            ? shift != 0
            : Boolean.TRUE.equals(
                objects.staticValue("jdk.internal.misc.UnsafeConstants", "BIG_ENDIAN"));
    this.utf16 = bigEndian ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
  }

  public Form formOf(HeapClass type) {
    return forms.of(type);
  }

  /** The Java value of a String or box, or the name of an enum constant. Otherwise null. */
  public @Nullable Object value(int id) {
    if (id == HeapObjects.NONE) {
      return null;
    }
    HeapClass type = objects.classOf(id);
    return switch (forms.of(type)) {
      case STRING -> decodeString(id, MAX_CHARS);
      case BOX -> value.value(id) instanceof Ref ? null : value.value(id);
      case ENUM -> enumName(id, type);
      default -> null;
    };
  }

  /** The content of a String; null for any other object, or if the dump lacks its characters. */
  public @Nullable String string(int id) {
    return is(id, Form.STRING) ? decodeString(id, MAX_CHARS) : null;
  }

  /**
   * The readable value of a String, box, enum, builder, class, thread, char array or byte array.
   */
  public @Nullable String text(int id) {
    return text(id, MAX_CHARS);
  }

  /** As {@link #text(int)}, reading no more than so many characters of what may be long. */
  public @Nullable String text(int id, int most) {
    if (id == HeapObjects.NONE) {
      return null;
    }
    HeapClass represented = objects.asClass(id);
    if (represented != null) {
      return represented.name();
    }
    return switch (forms.of(objects.classOf(id))) {
      case STRING -> decodeString(id, most);
      case BOX, ENUM -> Objects.toString(value(id), null);
      case BUILDER ->
          count.isIn(id) ? decodeValue(id, 0, Math.min(most, count.number(id, 0))) : null;
      case THREAD -> threadName(id, most);
      case CHARACTERS -> decode(id, 0, most, StandardCharsets.UTF_8);
      case OTHER -> null;
    };
  }

  /** The String or the array with the name of an enum constant or a thread, or {@code NONE}. */
  public int nameOf(int id) {
    HeapClass type = objects.classOf(id);
    Optional<Field> name = (forms.of(type) == Form.ENUM ? enumNames : threadNames).of(type);
    return name.isPresent() ? objects.reference(id, name.get()) : HeapObjects.NONE;
  }

  /**
   * Whether an object is a thread of which a redacted copy has only the harmless part of the name.
   */
  public boolean hasAbridgedName(int id) {
    return objects.redaction().isPresent() && is(id, Form.THREAD) && recordedName(id) != null;
  }

  /** Part of a char array, or of a byte array as UTF-8. Null if the dump lacks its elements. */
  public @Nullable String slice(int array, long offset, long length) {
    return decode(array, offset, length, StandardCharsets.UTF_8);
  }

  /**
   * The number of characters in a String, found without reading them; -1 if the dump lacks them.
   */
  public int stringLength(int string) {
    int array = value.reference(string);
    if (!is(array, Form.CHARACTERS)) {
      return -1;
    }
    if (offset.isIn(string)) {
      return (int) count.number(string, 0);
    }
    return coder.isTrue(string) ? objects.length(array) / 2 : objects.length(array);
  }

  /**
   * For an object that gave no {@link #text}: whether it had one, which the dump does not tell.
   * Arrays may be stripped or blanked, and fields renamed. A String that was still being
   * constructed has no array yet, and so no text to lose.
   */
  public boolean isTextLost(int id) {
    HeapClass type = objects.classOf(id);
    return switch (forms.of(type)) {
      case STRING, BUILDER -> !isNullIn(id, type.field("value"));
      case THREAD -> !isNullIn(id, threadNames.of(type).orElse(null));
      case BOX, ENUM, CHARACTERS -> true;
      case OTHER -> false;
    };
  }

  /** The same for an object that gave no {@link #value}. */
  public boolean isValueLost(int id) {
    Form form = forms.of(objects.classOf(id));
    return (form == Form.STRING || form == Form.BOX || form == Form.ENUM) && isTextLost(id);
  }

  /** Whether an object is a String that can be told from a text by its length alone. */
  public boolean isStringOfOtherLength(int id, String text) {
    int length = is(id, Form.STRING) ? stringLength(id) : -1;
    return length >= 0 && length != text.length();
  }

  /** Whether what was decoded from an array looks like text, and not like binary data. */
  public static boolean isReadable(String decoded) {
    int undecodable = 0xFFFD;
    for (int i = 0; i < decoded.length(); i++) {
      char c = decoded.charAt(i);
      if (c == undecodable || (Character.isISOControl(c) && !Character.isWhitespace(c))) {
        return false;
      }
    }
    return true;
  }

  /** Unlike a reference to an object that the dump lacks, which reads as null too. */
  private boolean isNullIn(int id, @Nullable Field field) {
    return field != null && objects.bits(id, field) == 0;
  }

  private @Nullable String enumName(int constant, HeapClass type) {
    if (withSecrets != null) {
      return withSecrets.enumName(constant, type);
    }
    String name = string(nameOf(constant));
    return name != null ? name : namesOfStatics.of(type).get(constant);
  }

  /**
   * The constants of an enum by the static fields that hold them, for a dump without the contents
   * of its Strings. A constant that two statics hold is left out: either could be an alias.
   */
  private Map<Integer, String> namesOfStatics(HeapClass type) {
    Map<Integer, List<Field>> staticsByValue =
        type.lineage().stream()
            .flatMap(owner -> owner.statics().stream())
            .collect(groupingBy(field -> objects.reference(HeapObjects.NONE, field)));
    return staticsByValue.entrySet().stream()
        .filter(held -> held.getValue().size() == 1)
        .collect(toMap(Map.Entry::getKey, held -> held.getValue().get(0).name()));
  }

  private @Nullable String threadName(int thread, int most) {
    String recorded = recordedName(thread);
    if (recorded != null) {
      return recorded;
    }
    if (withSecrets != null) {
      // Reading less for a smaller limit would cut a word, and could make it a harmless one.
      String name = withSecrets.threadName(thread, ThreadNameRedactor.LONGEST_NAME);
      return name == null ? null : harmless.get().of(name);
    }
    int holder = nameOf(thread);
    return is(holder, Form.STRING) || is(holder, Form.CHARACTERS) ? text(holder, most) : null;
  }

  private @Nullable String recordedName(int thread) {
    return objects
        .redaction()
        .flatMap(it -> it.conclusion(Redaction.nameOfThread(objects.address(thread))))
        .orElse(null);
  }

  /** The fields tell the layout. Only Strings that have an offset may share part of an array. */
  private @Nullable String decodeString(int string, int most) {
    long start = offset.number(string, -1);
    long length = start < 0 ? most : Math.min(most, count.number(string, most));
    return decodeValue(string, Math.max(0, start), length);
  }

  private @Nullable String decodeValue(int stringOrBuilder, long start, long characters) {
    Charset charset = coder.isTrue(stringOrBuilder) ? utf16 : StandardCharsets.ISO_8859_1;
    return decode(value.reference(stringOrBuilder), start, characters, charset);
  }

  /** Decodes up to so many characters. The charset is for a byte array; chars need none. */
  private @Nullable String decode(int array, long start, long characters, Charset charset) {
    if (!is(array, Form.CHARACTERS) || !objects.hasElements(array)) {
      return null;
    }
    boolean chars = objects.classOf(array).elementType() == BasicType.CHAR;
    long wanted = !chars && charset.equals(utf16) ? 2 * characters : characters;
    int elements = (int) Math.min(wanted, objects.length(array) - start);
    if (elements <= 0) {
      return "";
    }
    byte[] bytes = objects.elementBytes(array, (int) start, elements);
    if (chars || charset.equals(utf16)) {
      // A decoder would replace a lone surrogate, and so make different Strings equal.
      boolean little = !chars && utf16.equals(StandardCharsets.UTF_16LE);
      return ByteBuffer.wrap(bytes)
          .order(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN)
          .asCharBuffer()
          .toString();
    }
    return new String(bytes, charset);
  }

  private boolean is(int id, Form form) {
    return id != HeapObjects.NONE && forms.of(objects.classOf(id)) == form;
  }

  /** A subclass may declare a field called {@code name} of its own. */
  private static Optional<Field> nameField(HeapClass type, String owner) {
    return type.fields().stream()
        .filter(field -> field.name().equals("name") && field.owner().name().equals(owner))
        .findFirst();
  }

  private static Form classify(HeapClass type) {
    if (type.elementType() == BasicType.CHAR || type.elementType() == BasicType.BYTE) {
      return Form.CHARACTERS;
    }
    if (type.name().equals("java.lang.String")) {
      return Form.STRING;
    }
    if (BOXES.contains(type.name())) {
      return Form.BOX;
    }
    if (type.isA("java.lang.Enum")) {
      return Form.ENUM;
    }
    if (type.isA("java.lang.AbstractStringBuilder")) {
      return Form.BUILDER;
    }
    return type.isA("java.lang.Thread") ? Form.THREAD : Form.OTHER;
  }
}
