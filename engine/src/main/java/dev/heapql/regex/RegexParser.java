package dev.heapql.regex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Parses a pattern that Java has already accepted. */
final class RegexParser {
  private static final int MAX_DEPTH = 100;
  private static final String PAST_THE_BMP = Character.toString(0x10000);

  private static final Pattern ESCAPED = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)|\\\\.");
  private static final Pattern IGNORED = Pattern.compile("(?:\\s|#.*+)*+");
  private static final Pattern QUANTIFIER = Pattern.compile("[?*+]|\\{(\\d+)(,(\\d*))?}");
  private static final Pattern DOLLAR_WITHIN_NAME =
      Pattern.compile("\\$(?:[\\w$\\[(]|\\.[*+]|\\\\[dw])");
  private static final Pattern OPENING =
      Pattern.compile("\\((?:\\?(?:(<?[=!]|>)|<(\\w+)>|([a-zA-Z-]*)([:)])))?");
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?s)\\\\(?:[pPxN]\\{[^}]*}|b\\{g}|[pPc].|x..|k<\\w+>|0[0-3][0-7]{2}|0[0-7]{1,2}"
              + "|u[dD][89abAB]..\\\\u[dD][c-fC-F]..|u....|.)");

  private final String source;
  private final int groupsKept;
  private final Map<String, Integer> groupNames = new HashMap<>();
  private int position;
  private int depth;
  private int groups;
  private boolean unsafeInJava;
  private boolean dollarWithinName;

  /** The inline flags in force, as written: {@code (?i)(?-s)}. */
  private String flags = "";

  /** Only the groups numbered up to {@code groupsKept} capture. */
  RegexParser(String pattern, int groupsKept) {
    this.source = withoutQuoting(pattern);
    this.groupsKept = groupsKept;
  }

  RegexNode parse() {
    RegexNode tree = alternation();
    if (position < source.length()) {
      throw unreadable();
    }
    return tree;
  }

  /**
   * Whether Java's matcher must not be tried. It cannot be stopped while it tries the many ways in
   * which a pattern matches nothing, since it reads no text then. And it has quirks, such as
   * keeping what a group captured in an attempt that it gave up, which would show in short texts
   * only.
   */
  boolean isUnsafeInJava() {
    return unsafeInJava;
  }

  boolean hasDollarWithinName() {
    return dollarWithinName;
  }

  private RegexNode alternation() {
    List<RegexNode> branches = new ArrayList<>(List.of(sequence()));
    while (accept('|')) {
      branches.add(sequence());
    }
    if (branches.size() == 1) {
      return branches.get(0);
    }
    unsafeInJava |= branches.stream().filter(RegexNode::isNullable).count() > 1;
    if (branches.stream().allMatch(RegexNode.CharClass.class::isInstance)) {
      // Repeating a class takes no memory, and (.|\n)* is a common way to write one.
      return new RegexNode.CharClass(
          branches.stream()
              .map(branch -> ((RegexNode.CharClass) branch).source())
              .collect(Collectors.joining("|", "(?:", ")")),
          RegexNode.NO_LITERAL);
    }
    return new RegexNode.Alternation(branches);
  }

  private RegexNode sequence() {
    List<RegexNode> parts = new ArrayList<>();
    while (hasNext() && peek() != '|' && peek() != ')') {
      int groupsBefore = groups;
      RegexNode atom = atom();
      if (atom != null) {
        parts.add(quantified(atom, groupsBefore));
      }
    }
    return parts.size() == 1 ? parts.get(0) : new RegexNode.Sequence(parts);
  }

  private RegexNode quantified(RegexNode atom, int groupsBefore) {
    Matcher quantifier = hasNext() && "?*+{".indexOf(peek()) >= 0 ? read(QUANTIFIER) : null;
    if (quantifier == null) {
      return atom;
    }
    int min = quantifier.group().equals("+") ? 1 : 0;
    int max = quantifier.group().equals("?") ? 1 : RegexNode.UNBOUNDED;
    if (quantifier.group(1) != null) {
      min = Integer.parseInt(quantifier.group(1));
      String most = quantifier.group(2) == null ? quantifier.group(1) : quantifier.group(3);
      max = most.isEmpty() ? RegexNode.UNBOUNDED : Integer.parseInt(most);
    }
    boolean possessive = accept('+');
    boolean optional = min == 0 && max == 1 && !possessive;
    unsafeInJava |= atom.isNullable() || (!optional && capturesSince(groupsBefore));
    if (possessive) {
      RegexNode iteration = atom instanceof RegexNode.CharClass ? atom : new RegexNode.Atomic(atom);
      return new RegexNode.Atomic(new RegexNode.Repeat(iteration, min, max, /* lazy= */ false));
    }
    return new RegexNode.Repeat(atom, min, max, accept('?'));
  }

  /** Null for what only sets flags. */
  private @Nullable RegexNode atom() {
    return switch (peek()) {
      case '(' -> group();
      case '[' -> charClass(bracketed(), RegexNode.NO_LITERAL);
      case '\\' -> escape(read(ESCAPE).group());
      case '^', '$' -> anchor();
      case '.' -> charClass(nextCodePoint(), RegexNode.NO_LITERAL);
      // Java reads a count that follows nothing as repeating the empty text.
      case '{' -> new RegexNode.Sequence(List.of());
      default -> {
        String character = nextCodePoint();
        yield charClass(character, character.codePointAt(0));
      }
    };
  }

  private RegexNode anchor() {
    dollarWithinName |=
        !isOn('m')
            && DOLLAR_WITHIN_NAME.matcher(source).region(position, source.length()).lookingAt();
    return new RegexNode.Opaque(flagged(nextCodePoint()), /* isNullable= */ true);
  }

  private @Nullable RegexNode group() {
    int start = position;
    int groupsBefore = groups;
    String outerFlags = flags;
    Matcher opening = read(OPENING);
    String kind = opening.group(1);
    boolean captures = kind == null && opening.group(3) == null;
    if (opening.group(3) != null && !opening.group(3).isEmpty()) {
      setFlags(opening.group(3));
    }
    if (")".equals(opening.group(4))) {
      return null;
    }
    int number = captures ? ++groups : 0;
    if (opening.group(2) != null) {
      groupNames.put(opening.group(2), number);
    }
    RegexNode body = body();
    flags = outerFlags;
    if (kind == null) {
      return captures && number <= groupsKept ? new RegexNode.Capture(number, body) : body;
    }
    unsafeInJava |= capturesSince(groupsBefore);
    return switch (kind) {
      case ">" -> new RegexNode.Atomic(body);
      case "=", "!" -> new RegexNode.Lookahead(body, kind.equals("!"));
      default -> lookbehind(start, groupsBefore);
    };
  }

  private RegexNode body() {
    if (++depth > MAX_DEPTH) {
      throw new UnsupportedPattern("groups nested more than " + MAX_DEPTH + " deep");
    }
    RegexNode body = alternation();
    depth--;
    if (!accept(')')) {
      throw unreadable();
    }
    return body;
  }

  /** Java allows no repeated group in a lookbehind, so matching one cannot overflow the stack. */
  private RegexNode lookbehind(int start, int groupsBefore) {
    if (capturesSince(groupsBefore)) {
      throw new UnsupportedPattern("a capturing group in a lookbehind");
    }
    // Java counts back in code points only if the rest of the pattern has one past the BMP.
    boolean byCodePoints = source.codePointCount(start, source.length()) < source.length() - start;
    return new RegexNode.Opaque(
        flagged(source.substring(start, position)) + (byCodePoints ? PAST_THE_BMP + "{0}" : ""),
        /* isNullable= */ true);
  }

  private RegexNode escape(String escape) {
    int letter = escape.codePointAt(1);
    if (letter == 'G' || escape.equals("\\b{g}")) {
      throw new UnsupportedPattern(escape);
    }
    if (letter == 'k') {
      Integer group = groupNames.get(escape.substring(3, escape.length() - 1));
      if (group == null) {
        throw unreadable();
      }
      return backReference(group);
    }
    if (letter >= '1' && letter <= '9') {
      return backReference(groupNumber(letter - '0'));
    }
    if (letter == 'R') {
      return lineBreak();
    }
    if ("AbBXzZ".indexOf(letter) >= 0) {
      return new RegexNode.Opaque(flagged(escape), letter != 'X');
    }
    return charClass(escape, Character.isLetterOrDigit(letter) ? RegexNode.NO_LITERAL : letter);
  }

  private RegexNode backReference(int group) {
    // Ignoring case, Java 17 reads past the end of a text that has a surrogate pair.
    unsafeInJava |= isOn('i');
    return new RegexNode.BackReference(group, flags);
  }

  private RegexNode lineBreak() {
    // Within a repeated group, Java may or may not take back the second half of a CRLF.
    unsafeInJava = true;
    RegexNode either =
        new RegexNode.Alternation(
            List.of(
                new RegexNode.Opaque("\\r\\n", /* isNullable= */ false),
                new RegexNode.CharClass("\\v", RegexNode.NO_LITERAL)));
    return hasNext() && "?*+{".indexOf(peek()) >= 0 ? new RegexNode.Atomic(either) : either;
  }

  /** Further digits belong to the number for as long as there is such a group. */
  private int groupNumber(int firstDigit) {
    int number = firstDigit;
    while (hasNext() && peek() >= '0' && peek() <= '9' && number * 10 + peek() - '0' <= groups) {
      number = number * 10 + source.charAt(position++) - '0';
    }
    return number;
  }

  /** Classes nest, and may hold a bracket, so Java is asked where one ends. */
  private String bracketed() {
    int start = position;
    for (int end = source.indexOf(']', start); end >= 0; end = source.indexOf(']', end + 1)) {
      if (isPattern(flags + source.substring(start, end + 1))) {
        position = end + 1;
        return source.substring(start, position);
      }
    }
    throw unreadable();
  }

  private static boolean isPattern(String text) {
    try {
      Pattern unused = Pattern.compile(text);
      return true;
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  private RegexNode charClass(String text, int literal) {
    // Java lets this one letter match its capital only beside another literal.
    unsafeInJava |= literal == 'ß' && isOn('i');
    boolean half = literal >= Character.MIN_SURROGATE && literal <= Character.MAX_SURROGATE;
    return new RegexNode.CharClass(
        flagged(text), half || isOn('i') ? RegexNode.NO_LITERAL : literal);
  }

  private String flagged(String text) {
    return "(?:" + flags + text + ")";
  }

  private void setFlags(String letters) {
    if (letters.contains("c")) {
      throw new UnsupportedPattern("the flag (?c)");
    }
    flags += "(?" + letters + ")";
  }

  private boolean isOn(char flag) {
    int last = flags.lastIndexOf(flag);
    return last >= 0 && flags.lastIndexOf('-', last) < flags.lastIndexOf('?', last);
  }

  private boolean capturesSince(int groupsBefore) {
    return Math.min(groups, groupsKept) > groupsBefore;
  }

  /** Whether anything is left, after the white space and comments that {@code (?x)} allows. */
  private boolean hasNext() {
    if (isOn('x')) {
      read(IGNORED);
    }
    return position < source.length();
  }

  private char peek() {
    return source.charAt(position);
  }

  private boolean accept(char expected) {
    boolean found = hasNext() && peek() == expected;
    position += found ? 1 : 0;
    return found;
  }

  private String nextCodePoint() {
    int start = position;
    position = source.offsetByCodePoints(start, 1);
    return source.substring(start, position);
  }

  private Matcher read(Pattern token) {
    Matcher matcher = token.matcher(source).region(position, source.length());
    if (!matcher.lookingAt()) {
      throw unreadable();
    }
    position = matcher.end();
    return matcher;
  }

  private static UnsupportedPattern unreadable() {
    return new UnsupportedPattern("white space or a comment inside a construct");
  }

  /** Escapes each character between {@code \Q} and {@code \E}, as Java does before it parses. */
  private static String withoutQuoting(String pattern) {
    return ESCAPED
        .matcher(pattern)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) == null
                        ? found.group()
                        : found
                            .group(1)
                            .codePoints()
                            .mapToObj(RegexParser::escaped)
                            .collect(Collectors.joining())));
  }

  private static String escaped(int character) {
    String text = Character.toString(character);
    if (character >= '0' && character <= '9') {
      return "\\x3" + text;
    }
    return character > 0x7F || Character.isLetter(character) ? text : "\\" + text;
  }
}
