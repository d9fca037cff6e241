package dev.heapql.android.accepted;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file of accepted leaks, in UTF-8. A {@code #} starts a comment. Of the lines that have more
 * than that, the first gives the format's version, and each other is a {@link LeakSignature}:
 *
 * <pre>
 * heapql-accepted-leaks 1
 * app.Cart: static Bus.listeners -> *  # until the bus is replaced
 * </pre>
 */
public final class AcceptedFile {
  /** Of the file's syntax, and of how signatures are made. Every earlier one must stay readable. */
  public static final int VERSION = 1;

  /** Stands in where no file was given. */
  public static final AcceptedFile NONE = new AcceptedFile("", "");

  private static final String FORMAT = "heapql-accepted-leaks";
  private static final String HEADER = FORMAT + " " + VERSION;
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final int MOST_BYTES = 16 << 20;

  /** An entry is commented out with this, and not deleted, so that its reason stays with it. */
  private static final String GONE = "# gone: ";

  private static final String INTRODUCTION =
      "# Leaks that do not fail the build, one signature to a line. Give the reason after a #.";

  private final String name;
  private final String text;
  private final Map<LeakSignature, Integer> lineByEntry = new LinkedHashMap<>();

  private AcceptedFile(String name, String text) {
    this.name = name;
    this.text = text;
  }

  /** What a file that has yet to be written accepts: nothing. */
  public static AcceptedFile empty(Path file) {
    return new AcceptedFile(file.toString(), "");
  }

  /**
   * Reads and checks all of a file.
   *
   * @throws InputError if it cannot be read, or any line is malformed
   */
  public static AcceptedFile read(Path file) {
    AcceptedFile accepted = new AcceptedFile(file.toString(), textOf(file));
    accepted.parse();
    return accepted;
  }

  public boolean isGiven() {
    return !name.isEmpty();
  }

  /** In the order of the file. A line that is repeated, as after a merge, counts once. */
  public Set<LeakSignature> entries() {
    return Collections.unmodifiableSet(lineByEntry.keySet());
  }

  /** As in {@code accepted.txt:7}. */
  public String placeOf(LeakSignature entry) {
    return name + ":" + lineByEntry.get(entry);
  }

  /**
   * The text that accepts exactly these signatures. Every comment and line stays where it is, with
   * the file's own line ends. An entry that was gone is restored, and new ones come last.
   */
  public String textAccepting(Set<LeakSignature> wanted) {
    List<String> lines = new ArrayList<>();
    List<LeakSignature> missing = new ArrayList<>(wanted);
    missing.removeAll(entries());
    for (String line : isBlank() ? List.of(INTRODUCTION, HEADER) : lines()) {
      if (line.startsWith(GONE)) {
        String entry = line.substring(GONE.length());
        lines.add(signatureIn(entry).map(missing::remove).orElse(false) ? entry : line);
      } else {
        lines.add(signatureIn(line).map(wanted::contains).orElse(true) ? line : GONE + line);
      }
    }
    missing.stream().map(LeakSignature::toString).sorted().forEach(lines::add);
    String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    String start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    return start + String.join(lineEnd, lines) + lineEnd;
  }

  private static String textOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw malformed(file + " is too large to be a file of accepted leaks");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw malformed(file + " is not UTF-8 text, as a file of accepted leaks must be");
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, "cannot read the accepted leaks in " + file, e);
    }
  }

  private void parse() {
    List<String> lines = lines();
    boolean hasHeader = false;
    for (int number = 1; number <= lines.size(); number++) {
      String content = contentOf(lines.get(number - 1));
      if (content.isEmpty()) {
        continue;
      }
      // Files that were joined into one have a header each.
      if (!hasHeader || content.startsWith(FORMAT + " ")) {
        checkHeader(content);
        hasHeader = true;
      } else {
        lineByEntry.putIfAbsent(entryAt(number, content), number);
      }
    }
    if (!hasHeader && !isBlank()) {
      throw withoutHeader();
    }
  }

  private void checkHeader(String content) {
    Matcher header = Pattern.compile(FORMAT + " ([1-9]\\d{0,8})").matcher(content);
    if (!header.matches()) {
      throw withoutHeader();
    }
    if (Integer.parseInt(header.group(1)) > VERSION) {
      throw new InputError(
          ErrorCode.NEWER_FORMAT,
          "%s has format version %s, and this HeapQL reads up to version %s: upgrade HeapQL"
              .formatted(name, header.group(1), VERSION));
    }
  }

  private LeakSignature entryAt(int number, String content) {
    return LeakSignature.parse(content)
        .orElseThrow(
            () ->
                malformed(
                    "%s:%s: this line is neither a signature, such as 'com.acme.Screen: static Cache.last', nor a comment after a #"
                        .formatted(name, number)));
  }

  private List<String> lines() {
    return text.replace(BYTE_ORDER_MARK, "").lines().toList();
  }

  private boolean isBlank() {
    return lines().stream().allMatch(String::isBlank);
  }

  private static Optional<LeakSignature> signatureIn(String line) {
    return LeakSignature.parse(contentOf(line));
  }

  /** Without its comment, and with single spaces. */
  private static String contentOf(String line) {
    int comment = line.indexOf('#');
    return (comment < 0 ? line : line.substring(0, comment)).replaceAll("\\h+", " ").strip();
  }

  private InputError withoutHeader() {
    return malformed(
        name
            + " is not a file of accepted leaks: it does not start with the line '"
            + HEADER
            + "'");
  }

  private static InputError malformed(String problem) {
    return new InputError(ErrorCode.NOT_ACCEPTED_LEAKS, problem);
  }
}
