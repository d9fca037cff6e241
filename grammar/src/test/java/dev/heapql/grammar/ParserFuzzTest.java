package dev.heapql.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Any text, however long or deep, parses or gives a {@link ParseError}. */
class ParserFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1500);

  private static final List<String> SCRIPTS =
      List.of(
          "all paths from roots(JNI_GLOBAL) to instances(Activity where destroyed) via A.b, C through SOFT",
          "select distinct e.key k, count(*) from entries(a.B.C) e left join X y on y.@size in (1, 2KB) group by 1 having not a order by 2 desc limit 5",
          "define f(a, b) = case a when 1 then x['k'] else $p.Base::f end; let x = (a union all b) except c",
          "assert exists (from byte[] b where b.length between 0x1 and 2.5 or b is not null) \"no\"",
          "with a as (describe X), b as (a order by c nulls last) select top, b.* from b join a on true",
          "select sum(a) over (partition by b order by c desc rows between unbounded preceding and current row) n from X qualify n > 1",
          "explain SELECT AS RETAINED SET * FROM INSTANCEOF java.* s WHERE #1 LIKE 'é.*'",
          "SELECT OBJECTS s.toString() FROM OBJECTS (${t}[0:-1]) s UNION (SELECT * FROM 0x1, 0x2 WHERE (SELECT * FROM X) != null)");

  /** What goes before and after a value to nest it. */
  private static final List<String> NESTINGS =
      List.of(
          "(…)",
          "f(…)",
          "x in (…)",
          "x[…]",
          "f() over (order by …)",
          "with a as (…) a",
          "(select * from …)",
          "not …",
          "- …",
          "1 + …",
          "….a",
          "case when a then … end",
          "a union …");

  @Test
  void parserSurvivesInASmallHeap(@TempDir Path folder) throws Exception {
    Path output = folder.resolve("output.txt");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(
                java,
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                "" + ROUNDS)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(child.waitFor(2, TimeUnit.MINUTES)).as("ends").isTrue();
      assertThat(output).content().isEqualToIgnoringNewLines("done");
    } finally {
      child.destroyForcibly();
    }
  }

  public static void main(String[] arguments) {
    SCRIPTS.forEach(Syntax::parse);
    for (int seed = 0; seed < Integer.parseInt(arguments[0]); seed++) {
      String text = mutant(new Random(seed));
      try {
        outcome(text);
      } catch (RuntimeException e) {
        throw new AssertionError(text, e);
      }
    }
    checkNesting();
    checkSize();
    System.out.println("done");
  }

  private static void checkNesting() {
    for (String nesting : NESTINGS) {
      assertThat(outcome(nest(nesting, Syntax.MAX_NESTING))).as(nesting).isEmpty();
      assertThat(outcome(nest(nesting, 1000))).as(nesting).contains("more than 100");
    }
    assertThat(outcome(nest("(… between 1 and 2)", 60))).contains("too large");
    assertThat(outcome(nest("case … when 1 then a when 2 then b end", 60))).contains("too large");
  }

  private static void checkSize() {
    int pairs = Syntax.MAX_TOKENS / 2;
    assertThat(outcome("a or ".repeat(pairs - 1) + "a")).isEmpty();
    assertThat(outcome("'😀' in (" + "1,".repeat(pairs - 3) + "1)")).isEmpty();
    assertThat(outcome("a;".repeat(pairs))).isEmpty();
    assertThat(outcome("a;".repeat(pairs) + "a")).contains("limit of 100000");
    assertThat(outcome("(".repeat(Syntax.MAX_LENGTH))).contains("limit of 100000");
    assertThat(outcome("'" + "a".repeat(Syntax.MAX_LENGTH - 2) + "'")).isEmpty();
    assertThat(outcome("a".repeat(Syntax.MAX_LENGTH + 1))).contains("the limit is 1000000");
  }

  private static String nest(String nesting, int depth) {
    String[] sides = nesting.split("…", -1);
    return sides[0].repeat(depth) + "a" + sides[1].repeat(depth);
  }

  private static String mutant(Random random) {
    List<String> words = new ArrayList<>(wordsOfSomeScript(random));
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(words.size());
      List<String> others = wordsOfSomeScript(random);
      String other = others.get(random.nextInt(others.size()));
      switch (random.nextInt(5)) {
        case 0 -> words.set(at, "");
        case 1 -> words.set(at, other);
        case 2 -> words.add(at, other);
        case 3 -> words.subList(at + 1, words.size()).clear();
        default -> words.add(at, "" + (char) random.nextInt(random.nextBoolean() ? 0x80 : 0x10000));
      }
    }
    return String.join(random.nextInt(8) == 0 ? "" : " ", words);
  }

  private static List<String> wordsOfSomeScript(Random random) {
    return Lexeme.significant(SCRIPTS.get(random.nextInt(SCRIPTS.size()))).stream()
        .map(Lexeme::text)
        .toList();
  }

  /** The error's message, or nothing if there is none. */
  private static String outcome(String text) {
    try {
      Syntax.parse(text);
      return "";
    } catch (ParseError e) {
      if (e.span() != null) {
        assertThat(e.span().column()).isBetween(1, text.length());
        assertThat(e.span().widthOnLine()).isPositive();
      }
      return e.getMessage();
    }
  }
}
