package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.HeapOptions;
import dev.heapql.analysis.Answers;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.RootTag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The mapping is R8 8.5's own, for a program whose classes it merged. */
class MergedClassesTest {
  private static final Path FOLDER =
      Corpus.projectRoot().resolve("engine/src/test/resources/dev/heapql/android");

  @TempDir Path folder;
  private Path dump;
  private HeapOptions options = HeapOptions.defaults().withMapping(FOLDER.resolve("merged.map"));

  @BeforeEach
  void writeDump() {
    App app = new App();
    DumpClass merged = app.dump.defineClass("app.c", "int a", "int b", "c");
    Object[] items =
        IntStream.range(0, 305).mapToObj(i -> merged.newInstance(i < 5 ? 0 : 1, i)).toArray();
    app.dump.defineClass("app.e").setStatic("a", app.dump.arrayList(items));
    app.dump.defineClass("app.d").setStatic("a", "owner").setStatic("b", app.deadScreen());
    // As a WebView's are, these were obfuscated by themselves.
    DumpObject plugin = app.dump.root(RootTag.JNI_GLOBAL, app.dump.loader("plugin"));
    app.dump.defineClass("app.a", "long z").loadedBy(plugin);
    dump = Answers.save(app.dump, folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count(Invoice)",
        "select count(*) from Thumbnail",
        "count(instances(app.Thumbnail))",
        "count(objects() where class = Invoice)"
      })
  void eitherNameMeansAllInstancesWithADoubt(String query) {
    assertThat(Answers.of(dump, options, query)).containsExactly("305");
    assertThat(Answers.doubts(dump, options, query))
        .singleElement()
        .asString()
        .startsWith("R8 merged app.Invoice with app.Thumbnail");
  }

  @Test
  void theClassIdTellsThemApart() {
    String query = "select `$r8$classId`, count(*) from Invoice group by 1 order by 1";

    assertThat(Answers.of(dump, options, query)).containsExactly("0 | 5", "1 | 300");
    assertThat(Answers.doubts(dump, options, query)).isEmpty();
  }

  @Test
  void aRuleForOneOfThemHasTheDoubtWhereverItIsUsed() {
    String rule = "define destroyed on Thumbnail = ";

    assertThat(Answers.doubts(dump, options, rule + "number < 0; leaks()"))
        .singleElement()
        .asString()
        .startsWith("R8 merged app.Invoice with app.Thumbnail");
    assertThat(Answers.doubts(dump, options, rule + "`$r8$classId` = 1 and number < 0; leaks()"))
        .isEmpty();
  }

  @Test
  void aFragmentMergedIntoItsOnlySubclassKeepsItsLifecycle() throws IOException {
    App app = new App();
    app.dump.defineEnum("app.StillBoxed", "ONE");
    DumpClass registry = app.dump.defineClass("b.a", "int a");
    DumpClass cart = app.dump.defineClass("b.b", "a", "b", "boolean c");
    app.statics.setStatic("cart", cart.newInstance(registry.newInstance(2), null, true));
    app.statics.setStatic("screen", app.deadScreen());
    String mapping =
        """
        androidx.lifecycle.LifecycleRegistry -> b.a:
            androidx.lifecycle.Lifecycle$State state -> a
        app.Cart -> b.b:
            androidx.lifecycle.LifecycleRegistry androidx.fragment.app.Fragment.mLifecycleRegistry -> a
            androidx.fragment.app.FragmentManager androidx.fragment.app.Fragment.mFragmentManager -> b
            boolean androidx.fragment.app.Fragment.mCalled -> c
        app.Screen -> app.Screen:
            1:1:void androidx.fragment.app.Fragment.<init>():0:0 -> a
        """;
    options = options.withMapping(Files.writeString(folder.resolve("vertical.map"), mapping));
    Path vertical = app.dump.writeTo(folder.resolve("vertical.hprof"));

    assertThat(Answers.of(vertical, options, "select suspect from leaks() order by 1"))
        .containsExactly("static Statics.cart", "static Statics.screen");
  }

  @Test
  void aClassNamesThoseMergedIntoItButNotThoseInlined() {
    assertThat(
            Answers.of(
                dump,
                options,
                "select name, merged_with from classes() where not empty(merged_with) order by name"))
        .containsExactly("app.Invoice | [app.Thumbnail]", "app.Settings | [app.Tracker]");
  }

  @Test
  void aStaticKeepsTheClassThatItHasInTheSource() {
    assertThat(Answers.of(dump, options, "select suspect from leaks()"))
        .containsExactly("static Tracker.lastScreen");
    assertThat(Answers.of(dump, options, "select Tracker.lastScreen.class, app.Settings.owner"))
        .containsExactly("app.Screen | owner");
    assertThat(Answers.of(dump, options, "count(paths to Screen avoiding app.Tracker.lastScreen)"))
        .containsExactly("0");
    for (String absent : List.of("Settings.lastScreen", "Tracker.owner")) {
      assertThatThrownBy(() -> Answers.of(dump, options, "select " + absent))
          .hasMessageContaining("has no static field");
    }
  }

  @Test
  void theClassesOfAnotherLoaderKeepTheirNames() {
    assertThat(Answers.of(dump, options, "select name from classes() where loader != null"))
        .containsExactly("app.a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int number -> b | int number -> z | app.c has other fields",
        "int number -> b | long number -> b | app.c has other fields",
        "java.lang.String payer -> c | # older | app.c has other fields",
        "(?s)app.Store ->.* | # cut short | app.e is obfuscated and not in it"
      })
  void aMappingThatFitsOnlyPartlyIsADoubt(String line, String replacement, String cause)
      throws IOException {
    useMapping(line, replacement);

    assertThat(Answers.doubts(dump, options, "histogram()"))
        .singleElement()
        .asString()
        .contains(cause);
  }

  @Test
  void aConstructorThatR8MadeUpIsNoSignOfMerging() throws IOException {
    useMapping(
        "0:7:void <clinit>\\(\\):15:15 -> <clinit>",
        """
    1:1:void c.Store.<init>():0 -> <init>
      # {"id":"com.android.tools.r8.synthesized"}
    2:2:void c.Store.<init>():0:0 -> <init>""");

    assertThat(Answers.of(dump, options, "select merged_with from classes(Store)"))
        .containsExactly("[]");
  }

  @Test
  void fieldsThatShareANameAreNotMistakenForEachOther() throws IOException {
    useMapping("int number -> b", "int number -> b\n java.lang.Object note -> c");

    assertThat(Answers.of(dump, options, "select name from fields(Invoice limit 1)"))
        .contains("number", "note|payer");
  }

  private void useMapping(String pattern, String replacement) throws IOException {
    String changed =
        Files.readString(FOLDER.resolve("merged.map")).replaceFirst(pattern, replacement);
    options = options.withMapping(Files.writeString(folder.resolve("changed.map"), changed));
  }
}
