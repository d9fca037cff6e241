package dev.heapql.query.catalog;

/**
 * What a user is told about a built-in name. The tests run every example.
 *
 * @param signature such as {@code substr(text, start[, length])}. It also declares the name and how
 *     many arguments there are: those in brackets are optional, and {@code …} allows any number
 *     more
 */
public record Doc(String signature, String summary, String example) {
  public String name() {
    int open = signature.indexOf('(');
    return open < 0 ? signature : signature.substring(0, open);
  }

  public boolean accepts(int arguments) {
    String all = signature.substring(signature.indexOf('(') + 1, signature.length() - 1);
    String required = all.contains("[") ? all.substring(0, all.indexOf('[')) : all;
    int most =
        all.contains("…")
            ? Integer.MAX_VALUE
            : Math.max(count(all), all.split("\\[", -1).length - 1);
    return arguments >= count(required.replace(", …", "")) && arguments <= most;
  }

  private static int count(String parameters) {
    return parameters.isBlank() ? 0 : parameters.split(",", -1).length;
  }
}
