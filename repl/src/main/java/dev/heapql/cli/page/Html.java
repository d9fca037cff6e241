package dev.heapql.cli.page;

import dev.heapql.cli.text.Safe;
import java.util.List;
import java.util.Optional;

/**
 * Builds markup. Tags and the names of attributes are the caller's constants. All text and every
 * value of an attribute is escaped, and nothing but another {@code Html} can be added unescaped.
 */
public final class Html {
  private final StringBuilder markup = new StringBuilder();

  /**
   * Adds an element around whatever {@code content} adds.
   *
   * @param selector a tag, and perhaps its classes, as in {@code div.card.wide}
   * @param attributes names and values in turn
   */
  public Html in(String selector, List<String> attributes, Runnable content) {
    String tag = open(selector, attributes);
    content.run();
    markup.append("</").append(tag).append('>');
    return this;
  }

  public Html in(String selector, Runnable content) {
    return in(selector, List.of(), content);
  }

  /** Adds an element that holds only text. */
  public Html add(String selector, String text, String... attributes) {
    return in(selector, List.of(attributes), () -> text(text));
  }

  /** Adds the content, as a link if there is an address. */
  public Html link(Optional<String> address, Runnable content) {
    if (address.isPresent()) {
      return in("a", List.of("href", address.get()), content);
    }
    content.run();
    return this;
  }

  /** Adds an element that has no end tag. */
  public Html addVoid(String selector, String... attributes) {
    open(selector, List.of(attributes));
    return this;
  }

  public Html add(Html other) {
    markup.append(other.markup);
    return this;
  }

  public Html text(String text) {
    for (char c : Safe.lines(text).toCharArray()) {
      switch (c) {
        case '&' -> markup.append("&amp;");
        case '<' -> markup.append("&lt;");
        case '>' -> markup.append("&gt;");
        case '"' -> markup.append("&quot;");
        default -> markup.append(c);
      }
    }
    return this;
  }

  @Override
  public String toString() {
    return markup.toString();
  }

  private String open(String selector, List<String> attributes) {
    int dot = selector.indexOf('.');
    String tag = dot < 0 ? selector : selector.substring(0, dot);
    markup.append('<').append(tag);
    if (dot >= 0) {
      attribute("class", selector.substring(dot + 1).replace('.', ' '));
    }
    for (int i = 0; i < attributes.size(); i += 2) {
      attribute(attributes.get(i), attributes.get(i + 1));
    }
    markup.append('>');
    return tag;
  }

  private void attribute(String name, String value) {
    markup.append(' ').append(name).append("=\"");
    text(value);
    markup.append('"');
  }
}
