package dev.heapql.hprof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Says that a dump is a redacted copy, and which of its numbers and arrays are real. All others are
 * zeros. It is a symbol record that nothing refers to, so other tools pass over it.
 *
 * <pre>
 * HeapQL redacted copy, format 1
 * field 7ff1c2d0 3            a class, and an index among the statics and fields that it declares
 * object 7ff1c310             an array or an instance that is whole
 * conclusion NAME TEXT        both are URL-encoded
 * damage TEXT                 so is this
 * </pre>
 *
 * @param fields by the address of a class, the indexes of the fields that stay
 * @param objects the addresses of those that are whole
 * @param conclusions what analyses had made of the values that were removed, by name
 * @param damage what was wrong with the original, whose unreadable bytes the copy does not have
 */
public record RedactionMark(
    Map<Long, Set<Integer>> fields,
    LongSet objects,
    Map<String, String> conclusions,
    List<String> damage) {
  /** VMs number their symbols by aligned addresses, or count up from far below this. */
  static final long SYMBOL_ID = 0x7E4D_AC7DL;

  private static final String TITLE = "HeapQL redacted copy, format ";
  private static final int FORMAT = 1;
  private static final int HEX = 16;

  /** Nothing, if the text is that of an ordinary symbol. */
  static Optional<RedactionMark> parse(String text) {
    if (!text.startsWith(TITLE)) {
      return Optional.empty();
    }
    if (!text.startsWith(TITLE + FORMAT + "\n")) {
      throw new InputError(
          ErrorCode.NEWER_FORMAT, "the dump was redacted by a later release of HeapQL");
    }
    RedactionMark mark =
        new RedactionMark(
            new HashMap<>(), new LongOpenHashSet(), new HashMap<>(), new ArrayList<>());
    try {
      text.lines().skip(1).forEach(line -> mark.add(line.split(" ", -1)));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          "the dump is a redacted copy, and its record of what was removed is damaged");
    }
    return Optional.of(mark);
  }

  /** Equal marks have equal texts. */
  String text() {
    StringBuilder text = new StringBuilder(TITLE + FORMAT + "\n");
    new TreeMap<>(fields)
        .forEach(
            (type, indexes) ->
                new TreeSet<>(indexes)
                    .forEach(index -> append(text, "field", Long.toHexString(type), "" + index)));
    objects.longStream().sorted().forEach(at -> append(text, "object", Long.toHexString(at)));
    new TreeMap<>(conclusions).forEach((name, value) -> append(text, "conclusion", name, value));
    damage.forEach(cause -> append(text, "damage", cause));
    return text.toString();
  }

  private void add(String[] words) {
    switch (words[0]) {
      case "field" ->
          fields
              .computeIfAbsent(Long.parseUnsignedLong(words[1], HEX), type -> new HashSet<>())
              .add(Integer.parseInt(words[2]));
      case "object" -> objects.add(Long.parseUnsignedLong(words[1], HEX));
      case "conclusion" -> conclusions.put(decode(words[1]), decode(words[2]));
      case "damage" -> damage.add(decode(words[1]));
      default -> throw new IllegalArgumentException(words[0]);
    }
  }

  private static void append(StringBuilder text, String kind, String... words) {
    text.append(kind);
    for (String word : words) {
      text.append(' ').append(URLEncoder.encode(word, UTF_8));
    }
    text.append('\n');
  }

  private static String decode(String word) {
    return URLDecoder.decode(word, UTF_8);
  }
}
