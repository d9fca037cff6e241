package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptTest {
  @TempDir Path folder;

  private String script(String code) throws IOException {
    return Files.writeString(folder.resolve("script.js"), code).toString();
  }

  private Run run(String code, String... flags) throws IOException {
    return Run.onSample(
        Stream.concat(Stream.of("-f", script(code)), Stream.of(flags)).toArray(String[]::new));
  }

  @Test
  void readsFieldsArraysAndCollections() throws IOException {
    Run run =
        run(
            """
            const scanner = heap.query('instances(ScannerActivity)').first();
            print(scanner.frame.length, scanner.frame[0], scanner.destroyed, scanner.class);
            const order = heap.query('Order where id = $id', {id: 'A-1001'}).first().object;
            print(order.id, typeof order.status, typeof order.customer.points);
            print(order.items.map(i => i.quantity * i.price).reduce((a, b) => a + b) === order.total);
            print([...order.items].length === order.items.length, order.customer === order.customer);
            print(heap.object(order.address) === order, heap.object('0x8'));
            const repository = heap.query('OrderRepository').first();
            print([...repository.byId].every(([id, value]) => id === value.id));
            print(typeof heap.query('select 9007199254740993 n').first().n);
            """);

    assertThat(run.output().lines())
        .containsExactly(
            "19200 0 true com.example.shop.ScannerActivity",
            "A-1001 string number",
            "true",
            "true true",
            "true null",
            "true",
            "bigint");
  }

  @Test
  void computesRowsOnlyAsTheyAreRead() throws IOException {
    Run run =
        run(
            "print(heap.query('select 1 n from objects() a, objects() b, objects() c').map(r => r.n).take(3))");

    assertThat(run.output()).isEqualTo("[1,1,1]\n");
  }

  @Test
  void sharesVariablesAndFunctionsBothWays() throws IOException {
    String file =
        script(
            """
            let doubled = start * 2;
            const screens = [...heap.vars.main].map(row => row.object);
            heap.vars.label = heap.params.word;
            heap.define('shout', text => text.toUpperCase());
            """);

    Run run =
        Run.onSample(
            "--param",
            "word=hi",
            "--format",
            "csv",
            "-e",
            "let start = 21; let main = instances(MainActivity)",
            "-f",
            file,
            "-e",
            "select doubled, shout(label) loud, s.@class c from screens s");

    assertThat(run.output()).isEqualTo("doubled,loud,c\n42,HI,com.example.shop.MainActivity\n");
  }

  @Test
  void writesTablesInTheChosenFormatAndKeepsTextInert() throws IOException {
    Run run =
        run(
            """
            table([{a: 1}, {a: 2, b: 'x'}]);
            table(heap.query('select 3 c'));
            table(heap.query('select 4 d').filter(row => row.d > 0));
            table(['e']);
            console.log('\\x1b[2J', {f: [5]});
            """,
            "--format",
            "jsonl");

    assertThat(run.output().lines())
        .containsExactly(
            "{\"a\":1,\"b\":null}",
            "{\"a\":2,\"b\":\"x\"}",
            "{\"c\":3}",
            "{\"d\":4}",
            "{\"value\":\"e\"}",
            "\\u001b[2J {\"f\":[5]}");
  }

  @Test
  void setsTheExitCode() throws IOException {
    assertThat(run("exit(7); print('unreached')")).isEqualTo(new Run(7, "", ""));
    assertThat(run("heap.exitCode = 1; print('reached')")).isEqualTo(new Run(1, "reached\n", ""));
    assertThat(run("heap.query('assert false \"wrong\"')").error(1))
        .contains("assertion failed: wrong");
  }

  @Test
  void givesTheLineOfAnError() throws IOException {
    assertThat(run("\n\nnull.x").error(2)).contains("script.js:3: TypeError");
    assertThat(run("\nlet = = 1").error(2)).contains("script.js:2:", "SyntaxError");
    assertThat(run("\nheap.query('instances(Custmer)')").error(2))
        .contains("script.js:2: ", "Customer");
    assertThat(run("heap.define('f', () =>\n oops);\ntable(heap.query('select f()'))").error(2))
        .contains("script.js:2: ReferenceError");
    assertThat(run("(async () => { throw new Error('late') })()").error(2)).contains("late");
    assertThat(run("try { heap.query('select (') } catch (e) { print(e.name) }").output())
        .isEqualTo("HeapQlError\n");
  }

  @Test
  void reachesJavaAndFilesOnlyWhenAllowed() throws IOException {
    Path other = Files.writeString(folder.resolve("other.js"), "print('loaded')");
    String code = "print(Java.type('java.lang.Math').abs(-1)); load('" + other + "')";

    assertThat(run(code).error(2)).contains("--allow-host-access");
    assertThat(run("load('" + other + "')").error(2)).contains("--allow-host-access");
    assertThat(run(code, "--allow-host-access").output()).isEqualTo("1\nloaded\n");
  }

  @Test
  void readsLogsOnlyWhenAllowedAndDoesNotTellWhichFilesExist() throws IOException {
    String code =
        """
        for (const text of ['select used from gclog("../examples/logcat.txt")', 'gclog("absent")',
            'select * from `GcSummary` /* ! */ ("absent")', 'define later() = gclog("absent")']) {
          try { heap.query(text).first(); print('read') } catch (e) { print(e.message.split('\\n')[0]) }
        }
        """;

    assertThat(run(code).output().lines())
        .hasSize(4)
        .allMatch(line -> line.endsWith("only with --allow-host-access"));
    assertThat(run(code, "--allow-host-access").output()).startsWith("read\n");
    String reader = script("print(log.first().used > 0)");
    assertThat(
            Run.of("-e", "let log = select used from gclog('../examples/logcat.txt')", "-f", reader)
                .output())
        .isEqualTo("true\n");
  }

  @Test
  void refusesToReadAMisspeltProperty() throws IOException {
    Run run =
        run(
            """
            const orders = heap.query('Order'), row = orders.first(), order = row.object;
            const path = heap.query('paths to instances(ScannerActivity)').first().steps;
            const map = heap.query('OrderRepository').first().byId;
            for (const read of [() => row.totl, () => order.totl, () => order.items.lenght,
                () => orders.length, () => path.orign, () => map.sise, () => heap.exitcode = 1]) {
              try { print('read', read()) } catch (e) { print(e.message.replace('\\n', ' | ')) }
            }
            print('totl' in order, 'total' in order, JSON.stringify([row, order]).length > 0);
            Promise.resolve(order).then(same => print(same === order));
            """);

    assertThat(run.output().lines())
        .hasSize(9)
        .noneMatch(line -> line.startsWith("read"))
        .contains("com.example.shop.Order has no property 'totl' | Did you mean 'total'?")
        .endsWith("false true true", "true");
  }

  @Test
  void refusesToTakeAnObjectForANumber() throws IOException {
    Run run =
        run(
            """
            const count = heap.query('select count(*) from Order');
            const order = heap.query('Order').first().object;
            for (const value of [count, count.first(), order.customer, order.items]) {
              try { print(value > 5) } catch (e) { print(e.message.split('\\n')[0]) }
            }
            print('' + order === `${order}`);
            """);

    assertThat(run.output().lines())
        .hasSize(5)
        .endsWith("true")
        .filteredOn(line -> line.endsWith(" is no number"))
        .hasSize(4);
  }

  @Test
  void anAssertionWithoutAVerdictFailsTheRunEvenIfItsErrorIsCaught() throws IOException {
    assertThat(run("try { heap.query('assert empty(Custmer)') } catch {} exit(0)").error(2))
        .containsOnlyOnce("error: ");
    assertThat(run("heap.query('assert empty(Custmer)')").error(2)).containsOnlyOnce("error: ");
  }

  @Test
  void doubtfulRowsFailTheRunUnlessTheScriptLooksAtTheDoubts() throws IOException {
    String gate =
        """
        const leaked = heap.query('select * from Activity where destroyed');
        heap.exitCode = leaked.first() ? 1 : 0;
        """;

    assertThat(run(gate).error(3)).contains("may be wrong", "only subclasses");
    assertThat(run(gate + "print(leaked.doubts.length)").output()).isEqualTo("1\n");
    Run undecided = run("print(heap.query('assert empty(select * from Activity)').passed)");
    assertThat(undecided.error(3)).contains("assertion undecided");
    assertThat(undecided.out()).isEqualTo("false\n");
  }

  @Test
  void soDoesAPropertyThatCouldNotBeRead() throws IOException {
    String masked = "src/test/resources/dev/heapql/cli/starred-strings.hprof.gz";
    String gate = "const text = heap.query('select s from String s').first().s; print(text);";

    Run ignoring = Run.of(masked, "-f", script(gate));

    assertThat(ignoring.error(3)).contains("may be wrong", "masked");
    assertThat(Run.of(masked, "-f", script(gate + "print(heap.doubts.length)")).output())
        .isEqualTo("null\n1\n");
  }

  @Test
  void stopsAScriptThatRunsOutOfTime() throws IOException {
    // The limit covers the engine's start, which is short only once its classes are loaded.
    run("").output();

    assertThat(run("for (;;) {}", "--timeout", "500ms").error(2)).contains("timed out");
  }

  @Test
  void runsTheExamplesOfTheManual() throws IOException {
    List<String> examples = Manual.blocks("javascript.md", "js");

    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      assertThat(run(example).output()).as(example).isNotBlank();
    }
  }
}
