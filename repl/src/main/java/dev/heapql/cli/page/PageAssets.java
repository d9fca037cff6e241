package dev.heapql.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.heapql.cli.text.Resources;
import dev.heapql.cli.text.Safe;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.stream.Stream;

/**
 * The style and the scripts of a page. They are part of its text, and its content security policy
 * allows them by their hashes, so that nothing from a dump could run even if it became markup.
 */
public record PageAssets(String style, String script) {
  /** Adds the controls to the sections before it that lack them. A page may run it many times. */
  private static final String ENHANCE = "enhanceSections()";

  public static final String ENHANCE_ELEMENT = "<script>" + ENHANCE + "</script>";

  /** Those that all pages have, and then {@code NAME.css} and {@code NAME.js} beside a class. */
  public static PageAssets of(Class<?> owner, String name) {
    return new PageAssets(joined(owner, name, ".css"), joined(owner, name, ".js"));
  }

  /** The policy of a page that loads nothing. */
  public String policy() {
    return "default-src 'none'; style-src '%s'; script-src '%s' '%s'; base-uri 'none'"
        .formatted(hash(style), hash(script), hash(ENHANCE));
  }

  /** The page up to its body. */
  public String opening(String title, String policy) {
    Html head = new Html();
    head.addVoid("meta", "charset", "utf-8");
    head.addVoid("meta", "http-equiv", "Content-Security-Policy", "content", policy);
    head.addVoid("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    head.add("title", Safe.line(title));
    return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>%s\n<style>%s</style></head>\n"
        .formatted(head, style);
  }

  public String scriptElement() {
    return "<script>" + script + "</script>";
  }

  /** A browser hashes what it has parsed, in which every line ends with a line feed. */
  private static String joined(Class<?> owner, String name, String extension) {
    String shared =
        Stream.of("page", "table", "tree")
            .map(part -> Resources.read(PageAssets.class, part + extension))
            .collect(joining());
    return (shared + Resources.read(owner, name + extension)).replace("\r\n", "\n");
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
