package dev.heapql.cli;

import dev.heapql.cli.format.Format;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Terminals;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;

/**
 * The training run for class data sharing (CDS): does what usual runs do, so that the launcher can
 * have the JVM archive the classes that they load. A later run then maps those classes, ready for
 * use, instead of reading them from jars.
 */
public final class CdsTrainingRun {
  private static final List<String> QUERIES =
      List.of(
          "paths from roots(JNI_GLOBAL) to instances(Activity where destroyed)",
          "paths to instances(Activity) group by shape",
          "dominators() limit 10",
          "histogram() limit 10",
          "info()",
          "select class, count(*) n, sum(shallow) from objects() group by class order by n desc",
          "select distinct s.text from instances(String) s where s.text like 'a.*' and s.length > 1",
          "let big = instances(Object where retained > 1KB) order by retained desc; assert empty(big)",
          "select count(*) from classes() c, object(c.@address) o",
          "select r.field from instances(Activity) a join references() r on r.target = a",
          "threads()",
          "leaks()",
          "suspects()",
          "findings()",
          "instances(Activty)");

  private CdsTrainingRun() {}

  /** Takes a dump, and an empty folder for its index. */
  public static void main(String[] arguments) {
    for (String query : QUERIES) {
      train(arguments[0], "--cache-dir", arguments[1], "-e", query);
    }
    for (String format : Format.names()) {
      train(
          arguments[0],
          "--cache-dir",
          arguments[1],
          "-e",
          QUERIES.get(0),
          "--format",
          format,
          "--timing",
          "--param",
          "n=1");
    }
  }

  private static void train(String... arguments) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Terminals terminals = Terminals.detect();
    Main.run(
        Stream.concat(Stream.of(arguments), Stream.of(Flag.NO_STARTUP_FILE.toString()))
            .toArray(String[]::new),
        new StdIo(InputStream.nullInputStream(), nowhere, nowhere, terminals, System.getenv()),
        /* ownsProcess= */ true);
  }
}
