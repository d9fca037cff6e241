package dev.heapql.model.text;

import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.work.Job;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Redacts thread names: keeps what the code chose, and omits what came with a request.
 *
 * <p>No list could name all secrets, so this is an allowlist: words that are usual in the names of
 * threads or that the program's classes and fields are named with, and a short number after such a
 * word. So {@code http-nio-8080-exec-3} stays, and {@code GET /reset?token=…} becomes {@code GET
 * …}.
 */
final class ThreadNameRedactor {
  private static final String OMITTED = "…";
  private static final Pattern OMISSIONS = Pattern.compile("…[^A-Za-z0-9]*…");

  private static final Set<String> USUAL_WORDS =
      wordSet(
          """
          acceptor agent ajp akka apr arch async attach background batch bg binder boss c1 c2 cache cached
          catalina catcher cleaner client common compiler computation consumer container coordinator
          daemon default delete destroy dispatch dispatcher disk disposer download elastic epoll event exec
          executor finalizer fork g1 gc get grpc group handler head heap heartbeat hikari hook
          housekeeper http https hw hwui idle io java java2d jdwp jit jmx job join kafka keep kqueue
          listener log loop mail main metrics monitor netty network nio notification ntloop ok okhttp okio
          options parallel patch poller pool post process producer profile put qtp queue reactor
          reaper reference render rmi runner rx saver scheduled scheduler scheduling selector
          server service shutdown signal single sweeper sync task tcp test thread timer tomcat ui
          upload utility virtual vm watchdog worker xnio
          """);

  /** What follows one of these is a value, even if it is a word such as {@code admin}. */
  private static final Set<String> KEYS =
      wordSet(
          """
          account as by card code customer email for from id key login name otp pass password pin
          secret session tenant to token user username
          """);

  private static final List<String> ENDINGS = List.of("s", "r", "er", "or", "ing");

  /** A run without spaces that has other punctuation is a URL, an address or a parameter. */
  private static final Pattern DATA = Pattern.compile("(?<!\\S)\\S*[^\\w\\s#$.:()\\[\\]-]");

  /** Groups of digits are one number, as those of a card or an IP address are. */
  private static final Pattern DIGIT_GROUPS = Pattern.compile("(?<!\\d)\\d+(?:[ ._:-]\\d+){2,}");

  private static final Pattern TOKEN = Pattern.compile("([A-Za-z0-9]+)|[^A-Za-z0-9]+");
  private static final int DIGITS_AFTER_WORD = 4;
  private static final int DIGITS_AFTER_NUMBER = 2;
  private static final Pattern LETTERS = Pattern.compile("[A-Za-z]+");
  private static final Pattern NUMBERED =
      Pattern.compile("[A-Za-z]+\\d{0," + DIGITS_AFTER_WORD + "}");
  private static final Pattern WORD = Pattern.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])");

  /** Shorter words of the code are obfuscated names, and would let much of a random token pass. */
  private static final int SHORTEST_WORD = 3;

  /** No name that code chose is longer, and {@link #DATA} need not search megabytes. */
  static final int LONGEST_NAME = 200;

  private final Set<String> wordsOfCode = new HashSet<>();

  ThreadNameRedactor(Classes classes) {
    Set<String> names = new HashSet<>(classes.names());
    for (HeapClass type : classes.recorded()) {
      Job.checkpoint();
      type.declared().forEach(field -> names.add(field.name()));
    }
    names.stream()
        .flatMap(ThreadNameRedactor::words)
        .filter(word -> word.length() >= SHORTEST_WORD)
        .forEach(wordsOfCode::add);
  }

  String of(String name) {
    Matcher data = DATA.matcher(name);
    String kept =
        data.find() ? keepKnown(name.substring(0, data.start())) + OMITTED : keepKnown(name);
    return OMISSIONS.matcher(kept).replaceAll(OMITTED);
  }

  private String keepKnown(String name) {
    StringBuilder kept = new StringBuilder();
    int digitsAllowed = 0;
    boolean afterSensitive = false;
    Matcher tokens = TOKEN.matcher(DIGIT_GROUPS.matcher(name).replaceAll(OMITTED));
    while (tokens.find()) {
      String token = tokens.group();
      if (tokens.group(1) == null) {
        kept.append(token);
        continue;
      }
      boolean isNumber = token.chars().allMatch(Character::isDigit);
      boolean harmless =
          isNumber ? token.length() <= digitsAllowed : isHarmless(token, afterSensitive);
      kept.append(harmless ? token : OMITTED);
      if (!harmless || KEYS.contains(lastWord(token))) {
        // What comes next may be a surname or a value, and still be a word of the code.
        afterSensitive = true;
        digitsAllowed = 0;
      } else {
        digitsAllowed = isNumber ? DIGITS_AFTER_NUMBER : DIGITS_AFTER_WORD;
      }
    }
    return kept.toString();
  }

  private boolean isHarmless(String token, boolean onlyUsual) {
    if (USUAL_WORDS.contains(token.toLowerCase(Locale.ROOT))) {
      return true;
    }
    Pattern form = KEYS.contains(lastWord(token)) ? LETTERS : NUMBERED;
    return form.matcher(token).matches() && words(token).allMatch(word -> isKnown(word, onlyUsual));
  }

  private boolean isKnown(String word, boolean onlyUsual) {
    Stream<String> stems =
        ENDINGS.stream()
            .filter(word::endsWith)
            .map(ending -> word.substring(0, word.length() - ending.length()));
    return Stream.concat(Stream.of(word), stems)
        .anyMatch(
            stem ->
                USUAL_WORDS.contains(stem)
                    || KEYS.contains(stem)
                    || (!onlyUsual && wordsOfCode.contains(stem)));
  }

  private static String lastWord(String token) {
    return words(token).reduce("", (earlier, later) -> later);
  }

  private static Stream<String> words(String name) {
    return WORD.matcher(name).results().map(word -> word.group().toLowerCase(Locale.ROOT));
  }

  private static Set<String> wordSet(String words) {
    return Set.copyOf(Arrays.asList(words.strip().split("\\s+")));
  }
}
