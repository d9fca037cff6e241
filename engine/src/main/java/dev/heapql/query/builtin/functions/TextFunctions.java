package dev.heapql.query.builtin.functions;

import dev.heapql.ErrorCode;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.query.types.Regex;
import dev.heapql.query.types.TextOperand;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.regex.TextPattern;
import dev.heapql.work.QueryError;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions on text. They read the text of any object that has one, and give null for null. */
public final class TextFunctions {
  private TextFunctions() {}

  public static List<FunctionDef> all() {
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
        new FunctionDef(
            new Doc(
                "join(list, separator)",
                "The elements of a list or collection as one text.",
                "select join(list(name), \", \") from Customer"),
            TextFunctions::join),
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
                "decode(array, offset, length)",
                "The text in part of a char array, or of a byte array in UTF-8. The offset starts at 0, as in Java.",
                "select decode(a, 0, 4) from instances(byte[]) a limit 3"),
            TextFunctions::decode),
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

  static Term text(Arguments arguments, int index) {
    Term operand = arguments.value(index);
    return operand.map(
        Type.TEXT,
        TextOperand.reader(arguments.context(), operand.type(), arguments.span(index))::apply);
  }

  static FunctionDef ofTexts(Doc doc, Type type, Function<String[], @Nullable Object> function) {
    return new FunctionDef(
        doc,
        arguments -> {
          List<Term> operands =
              IntStream.range(0, arguments.count()).mapToObj(i -> text(arguments, i)).toList();
          return Term.call(
              type,
              operands,
              given -> {
                String[] texts = new String[operands.size()];
                for (int i = 0; i < texts.length; i++) {
                  if (!(given[i] instanceof String text)) {
                    return null;
                  }
                  texts[i] = text;
                }
                return function.apply(texts);
              });
        });
  }

  private static Term contains(Arguments arguments) {
    Term whole = arguments.value(0);
    Term part = arguments.value(1);
    Values values = arguments.context().values();
    Contents contents = new Contents(arguments.context(), arguments.span(0));
    return Term.call(
        Type.BOOLEAN,
        List.of(whole, part),
        given -> {
          Object owner = given[0];
          String text = owner instanceof List ? null : values.searchedText(owner);
          if (text == null && owner != null && contents.isCollection(owner)) {
            return contents.has(owner, given[1]);
          }
          if (text == null) {
            contents.doubtIfOpaque(owner);
            return null;
          }
          String sought = values.text(given[1]);
          return sought == null ? null : text.contains(sought);
        });
  }

  private static Term toText(Arguments arguments) {
    Values values = arguments.context().values();
    return arguments
        .value(0)
        .map(
            Type.TEXT,
            value -> Objects.requireNonNullElseGet(values.text(value), () -> values.show(value)));
  }

  private static Term length(Arguments arguments) {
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
    String text = context.values().searchedText(value);
    if (text == null) {
      contents.doubtIfOpaque(value);
      return null;
    }
    return (long) text.length();
  }

  private static Term substring(Arguments arguments) {
    Term text = text(arguments, 0);
    Term start = arguments.number(1);
    Term length =
        arguments.has(2)
            ? arguments.number(2)
            : Term.constant(Type.NUMBER, (long) Integer.MAX_VALUE);
    return Term.call(
        Type.TEXT,
        List.of(text, start, length),
        given ->
            given[0] instanceof String whole
                    && given[1] instanceof Number from
                    && given[2] instanceof Number most
                ? substring(whole, from.longValue(), most.longValue())
                : null);
  }

  static String substring(String text, long start, long length) {
    int from =
        (int) Math.min(text.length(), Math.max(0, start < 0 ? text.length() + start : start - 1));
    return text.substring(from, from + (int) Math.min(text.length() - from, Math.max(0, length)));
  }

  private static Term decode(Arguments arguments) {
    return Term.call(
        Type.TEXT,
        List.of(arguments.value(0), arguments.number(1), arguments.number(2)),
        given ->
            given[0] != null
                    && given[1] instanceof Number offset
                    && given[2] instanceof Number length
                ? decode(arguments, given[0], offset.longValue(), length.longValue())
                : null);
  }

  private static @Nullable String decode(
      Arguments arguments, Object value, long offset, long length) {
    Context context = arguments.context();
    Texts texts = context.snapshot().texts();
    if (!(value instanceof Ref array)
        || texts.formOf(context.objects().classOf(array.id())) != Texts.Form.CHARACTERS) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          arguments.span(0),
          "a byte or char array is needed here, and this is "
              + context.values().describeType(value));
    }
    String text = texts.slice(array.id(), Math.max(0, offset), Math.min(length, Texts.MAX_CHARS));
    // For an array whose elements the dump lacks, this raises the doubt.
    return text != null ? text : context.values().textOf(array.id(), 0);
  }

  private static Term concat(Arguments arguments) {
    Values values = arguments.context().values();
    List<Term> operands = IntStream.range(0, arguments.count()).mapToObj(arguments::value).toList();
    return Term.call(
        Type.TEXT,
        operands,
        given ->
            Arrays.stream(given)
                .filter(Objects::nonNull)
                .map(values::show)
                .collect(Collectors.joining()));
  }

  private static Term join(Arguments arguments) {
    Values values = arguments.context().values();
    Contents contents = new Contents(arguments.context(), arguments.span(0));
    String separator = arguments.constantText(1);
    return arguments
        .value(0)
        .map(
            Type.TEXT,
            list -> {
              StringJoiner text = new StringJoiner(separator);
              for (Object element : contents.elements(list)) {
                MemoryLimits.checkBytes(2L * text.length());
                text.add(values.show(element));
              }
              return text.toString();
            });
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
