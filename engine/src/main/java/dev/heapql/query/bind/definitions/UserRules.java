package dev.heapql.query.bind.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.grammar.Statement;
import dev.heapql.grammar.Syntax;
import dev.heapql.model.collections.LayoutRule;
import dev.heapql.work.InputError;
import dev.heapql.work.QueryError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The user's own rule files, parsed. {@link BoundUserRules} applies them to one dump. */
public final class UserRules {
  public static final UserRules NONE = new UserRules(List.of());

  /** UTF-8 takes at most four bytes for a character. */
  private static final int MAX_BYTES = 4 * Syntax.MAX_LENGTH;

  private record File(
      Path path, String text, List<Statement> statements, List<LayoutRule> layouts) {}

  private final List<File> files;

  private UserRules(List<File> files) {
    this.files = files;
  }

  /** Reads a file's text, and stops early if it is something else, such as a dump. */
  private static String read(Path file) {
    String attempt = "cannot read the rule file " + file;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputError(ErrorCode.CANNOT_READ, attempt + ": it is too large to be one");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new InputError(ErrorCode.CANNOT_READ, attempt + ": it is not UTF-8 text");
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, attempt, e);
    }
  }

  /** These rules and those of one more file, which override them. */
  public UserRules plus(Path file) {
    String text = read(file);
    List<Statement> statements = Syntax.parse(text);
    statements.forEach(UserRules::requireDefinition);
    List<LayoutRule> layouts = new ArrayList<>();
    for (Statement statement : statements) {
      if (statement instanceof Statement.DefineProperty rule && isLayout(rule)) {
        layouts.add(LayoutRule.of(rule));
      }
    }
    List<File> all = new ArrayList<>(files);
    all.add(new File(file, text, statements, layouts));
    return new UserRules(List.copyOf(all));
  }

  /** The definitions of one kind, as they were written. A later one overrides an earlier. */
  public <T extends Statement> List<T> statements(Class<T> kind) {
    return files.stream()
        .flatMap(file -> file.statements().stream())
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  public List<LayoutRule> layouts() {
    return files.stream().flatMap(file -> file.layouts().stream()).toList();
  }

  /** Whether a rule is for the model of the dump, and so defines no property. */
  static boolean isLayout(Statement.DefineProperty rule) {
    return rule.name().equalsIgnoreCase(LayoutRule.NAME);
  }

  public boolean isEmpty() {
    return files.isEmpty();
  }

  /** The rule file that some syntax is from, if it is from one. */
  public Optional<Path> fileOf(Span span) {
    return files.stream()
        .filter(file -> file.text().equals(span.script()))
        .map(File::path)
        .findFirst();
  }

  /** Where some syntax is, as {@code shop.heapql:3:17}, if it is in a rule file. */
  public Optional<String> placeOf(Span span) {
    return fileOf(span).map(file -> file + ":" + span.line() + ":" + span.column());
  }

  private static void requireDefinition(Statement statement) {
    if (statement instanceof Statement.Let let) {
      throw notADefinition(let, "Write 'define %s() = …'.".formatted(let.name()));
    }
    if (statement instanceof Statement.Evaluate
        || statement instanceof Statement.Assertion
        || statement instanceof Statement.Explain) {
      throw notADefinition(statement, "Keep queries and assertions in a file of their own.");
    }
  }

  private static QueryError notADefinition(Statement statement, String hint) {
    return new QueryError(
        ErrorCode.INVALID_DEFINITION,
        statement.span(),
        "a rule file holds only 'define' statements",
        hint);
  }
}
