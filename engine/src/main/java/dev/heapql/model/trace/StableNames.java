package dev.heapql.model.trace;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes out of names the numbers that differ from one run of a program to the next. */
public final class StableNames {
  private static final Pattern GENERATED =
      Pattern.compile(
          "(\\$\\$Lambda|\\$\\$ExternalSyntheticLambda|\\$Proxy|jdk\\.proxy|Generated\\w*?Accessor)\\$?\\d+"
              + "|((?:CGLIB|ByteBuddy|MockitoMock|HibernateProxy)\\$)\\$?\\w+");

  /** A word of hexadecimal digits, as in a hash or a UUID, or any other run of digits. */
  private static final Pattern NUMBER =
      Pattern.compile("\\b(?:0x)?(?=[a-fA-F]*+\\d)\\p{XDigit}++\\b|\\d+");

  private static final Pattern THREAD = Pattern.compile("thread \"[^\"]*\"");

  private StableNames() {}

  /** For a name that has a class's in it. */
  public static String ofCode(String name) {
    return GENERATED.matcher(name).replaceAll("$1$2");
  }

  /** For a holder that may start with a thread, as in {@code thread "pool-1" at App.run(…)}. */
  public static String ofHolder(String holder) {
    return THREAD
        .matcher(ofCode(holder))
        .replaceFirst(name -> Matcher.quoteReplacement(ofThread(name.group())));
  }

  static String ofThread(String name) {
    return NUMBER.matcher(name).replaceAll("#");
  }
}
