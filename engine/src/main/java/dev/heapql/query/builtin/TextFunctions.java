package dev.heapql.query.builtin;

import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Regex;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.TextOperand;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.regex.TextPattern;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions on text. They read the text of any object that has one, and give null for null. */
final class TextFunctions {
  private TextFunctions() {}

  static List<FunctionDef> all() {
    return List.of(
        new FunctionDef(
            new Doc(
                "to_text(value)",
                "Any value as text: an object's `text`, or else its class and address.",
                "select to_text(s) from strings() s limit 3"),
            TextFunctions::toText),
        new FunctionDef(
            new Doc(
                "length(value)",
                "The number of characters in a text, or of elements in an array, collection or list.",
                "select length(\"café\")"),
            TextFunctions::length),
        ofTexts(
            new Doc("lower(text)", "The text in lower case.", "select lower(\"HeapQL\")"),
            Type.TEXT,
            texts -> texts[0].toLowerCase(Locale.ROOT)),
        ofTexts(
            new Doc("upper(text)", "The text in upper case.", "select upper(\"HeapQL\")"),
            Type.TEXT,
            texts -> texts[0].toUpperCase(Locale.ROOT)),
        ofTexts(
            new Doc(
                "trim(text)", "The text without white space at its ends.", "select trim(\" a \")"),
            Type.TEXT,
            texts -> texts[0].strip()),
        new FunctionDef(
            new Doc(
                "contains(text, part)",
                "Whether the part is in the text, or is `in` a collection.",
                "strings(where contains(text, \"@\")) limit 3"),
            TextFunctions::contains),
        ofTexts(
            new Doc(
                "starts_with(text, prefix)",
                "Whether the text starts so.",
                "classes(where starts_with(name, \"android.\")) limit 3"),
            Type.BOOLEAN,
            texts -> texts[0].startsWith(texts[1])),
        ofTexts(
            new Doc(
                "ends_with(text, suffix)",
                "Whether the text ends so.",
                "classes(where ends_with(name, \"Activity\"))"),
            Type.BOOLEAN,
            texts -> texts[0].endsWith(texts[1])),
        ofTexts(
            new Doc(
                "position(text, part)",
                "Where the part first is, counted from 1; 0 if it is not there.",
                "select position(\"a@b\", \"@\")"),
            Type.NUMBER,
            texts -> texts[0].indexOf(texts[1]) + 1L),
        ofTexts(
            new Doc(
                "replace(text, old, new)",
                "The text with each `old` made `new`.",
                "select replace(\"a.b\", \".\", \"/\")"),
            Type.TEXT,
            texts -> texts[0].replace(texts[1], texts[2])),
        ofTexts(
            new Doc(
                "split(text, separator)",
                "The pieces between separators, as a list.",
                "select split(\"a@b\", \"@\")[1]"),
            Type.LIST,
            texts -> List.of(texts[0].split(Pattern.quote(texts[1]), -1))),
        ofTexts(
            new Doc(
                "to_number(text)",
                "The decimal number that a text spells, or null.",
                "select to_number(\"42\")"),
            Type.NUMBER,
            texts -> parse(texts[0])),
        new FunctionDef(
            new Doc(
                "substr(text, start[, length])",
                "Part of a text. It starts at 1, as in SQL, and a negative start counts from the end.",
                "select substr(\"HeapQL\", 1, 4)"),
            TextFunctions::substring),
        new FunctionDef(
            new Doc(
                "concat(value, …)",
                "The values as one text, with nulls left out.",
                "select concat(\"a\", 1, null)"),
            TextFunctions::concat),
        new FunctionDef(
            new Doc(
                "regex_extract(text, pattern)",
                "The first match of a regular expression, or its first group.",
                "select regex_extract(\"a@b.org\", \"@(.*)\")"),
            arguments -> {
              TextPattern regex =
                  Regex.compile(
                      arguments.constantText(1), /* extractsGroup= */ true, arguments.span(1));
              return text(arguments, 0).map(Type.TEXT, text -> regex.extract((String) text));
            }),
        new FunctionDef(
            new Doc(
                "regex_replace(text, pattern, new)",
                "The text with each match of a regular expression made `new`.",
                "threads() group by regex_replace(name, \"\\d+\", \"#\")"),
            arguments -> {
              TextPattern regex =
                  Regex.compile(
                      arguments.constantText(1), /* extractsGroup= */ false, arguments.span(1));
              String replacement = arguments.constantText(2);
              return text(arguments, 0)
                  .map(Type.TEXT, text -> regex.replace((String) text, replacement));
            }));
  }

  static Scalar text(Arguments arguments, int index) {
    Scalar operand = arguments.value(index);
    return operand.map(
        Type.TEXT,
        TextOperand.reader(arguments.context(), operand.type(), arguments.span(index))::apply);
  }

  static FunctionDef ofTexts(Doc doc, Type type, Function<String[], @Nullable Object> function) {
    return new FunctionDef(
        doc,
        arguments -> {
          List<Scalar> operands =
              IntStream.range(0, arguments.count()).mapToObj(i -> text(arguments, i)).toList();
          return Scalar.from(
              type,
              operands,
              frame -> {
                String[] texts = new String[operands.size()];
                for (int i = 0; i < texts.length; i++) {
                  if (!(operands.get(i).in(frame) instanceof String text)) {
                    return null;
                  }
                  texts[i] = text;
                }
                return function.apply(texts);
              });
        });
  }

  private static Scalar contains(Arguments arguments) {
    Scalar whole = arguments.value(0);
    Scalar part = arguments.value(1);
    Values values = arguments.context().values();
    Contents contents = new Contents(arguments.context(), arguments.span(0));
    return Scalar.from(
        Type.BOOLEAN,
        List.of(whole, part),
        frame -> {
          Object owner = whole.in(frame);
          String text = owner instanceof List ? null : values.text(owner);
          if (text == null && owner != null && contents.isCollection(owner)) {
            return contents.has(owner, part.in(frame));
          }
          if (text == null) {
            contents.doubtIfOpaque(owner);
            return null;
          }
          String sought = values.text(part.in(frame));
          return sought == null ? null : text.contains(sought);
        });
  }

  private static Scalar toText(Arguments arguments) {
    Values values = arguments.context().values();
    return arguments
        .value(0)
        .map(
            Type.TEXT,
            value -> Objects.requireNonNullElseGet(values.text(value), () -> values.show(value)));
  }

  private static Scalar length(Arguments arguments) {
    Context context = arguments.context();
    Contents contents = new Contents(context, arguments.span(0));
    return arguments.value(0).map(Type.NUMBER, value -> lengthOf(value, context, contents));
  }

  private static @Nullable Long lengthOf(Object value, Context context, Contents contents) {
    if (value instanceof List<?> list) {
      return (long) list.size();
    }
    long size = value instanceof Ref ref ? Containers.of(context.snapshot()).size(ref.id()) : -1;
    if (size >= 0) {
      return size;
    }
    String text = context.values().text(value);
    if (text == null) {
      contents.doubtIfOpaque(value);
      return null;
    }
    return (long) text.length();
  }

  private static Scalar substring(Arguments arguments) {
    Scalar text = text(arguments, 0);
    Scalar start = arguments.number(1);
    Scalar length =
        arguments.has(2)
            ? arguments.number(2)
            : Scalar.constant(Type.NUMBER, (long) Integer.MAX_VALUE);
    return Scalar.from(
        Type.TEXT,
        List.of(text, start, length),
        frame ->
            text.in(frame) instanceof String whole
                    && start.in(frame) instanceof Number from
                    && length.in(frame) instanceof Number most
                ? substring(whole, from.longValue(), most.longValue())
                : null);
  }

  static String substring(String text, long start, long length) {
    int from =
        (int) Math.min(text.length(), Math.max(0, start < 0 ? text.length() + start : start - 1));
    return text.substring(from, from + (int) Math.min(text.length() - from, Math.max(0, length)));
  }

  private static Scalar concat(Arguments arguments) {
    Values values = arguments.context().values();
    List<Scalar> operands =
        IntStream.range(0, arguments.count()).mapToObj(arguments::value).toList();
    return Scalar.from(
        Type.TEXT,
        operands,
        frame ->
            operands.stream()
                .map(operand -> operand.in(frame))
                .filter(Objects::nonNull)
                .map(values::show)
                .collect(Collectors.joining()));
  }

  private static @Nullable Object parse(String text) {
    String number = text.strip();
    if (number.matches("[+-]?\\d{1,19}") && new BigInteger(number).bitLength() < Long.SIZE) {
      return Long.valueOf(number);
    }
    return number.matches("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?")
        ? Double.valueOf(number)
        : null;
  }
}
