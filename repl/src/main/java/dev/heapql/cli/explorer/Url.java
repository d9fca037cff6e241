package dev.heapql.cli.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Units;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A view and its parameters, relative to the explorer's root. */
record Url(String view, Map<String, String> parameters) {
  static final String QUERY = "q";
  static final String ADDRESS = "at";

  static Url of(String view) {
    return new Url(view, Map.of());
  }

  static Url ofObject(String view, long address) {
    return of(view).with(ADDRESS, Units.address(address));
  }

  /** The query string is as it was sent, or null if there is none. */
  static Url parse(String view, @Nullable String queryString) {
    Url url = of(view);
    for (String pair : Objects.requireNonNullElse(queryString, "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      url = parts.length < 2 ? url : url.with(parts[0], URLDecoder.decode(parts[1], UTF_8));
    }
    return url;
  }

  /** An empty value removes the parameter. */
  Url with(String name, String value) {
    Map<String, String> changed = new LinkedHashMap<>(parameters);
    changed.compute(name, (key, before) -> value.isEmpty() ? null : value);
    return new Url(view, changed);
  }

  /** Empty if it is not given. */
  String text(String name) {
    return parameters.getOrDefault(name, "");
  }

  int number(String name, int otherwise) {
    if (text(name).isEmpty()) {
      return otherwise;
    }
    return Integer.parseInt(matching(name, "-?\\d{1,9}", "a whole number"));
  }

  long address() {
    return address(ADDRESS);
  }

  long address(String name) {
    return Long.parseUnsignedLong(
        matching(name, "0[xX]\\p{XDigit}{1,16}", "an address, such as 0x12c07b68").substring(2),
        16);
  }

  private String matching(String name, String pattern, String expected) {
    if (!text(name).matches(pattern)) {
      throw Failure.usage("'" + name + "' in this URL must be " + expected);
    }
    return text(name);
  }

  @Override
  public String toString() {
    String pairs =
        parameters.entrySet().stream()
            .map(pair -> pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
            .collect(joining("&"));
    return "./" + view + (pairs.isEmpty() ? "" : "?" + pairs);
  }
}
