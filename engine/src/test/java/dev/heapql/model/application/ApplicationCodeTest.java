package dev.heapql.model.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import dev.heapql.HeapOptions;
import dev.heapql.analysis.Answers;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.LiveDump;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplicationCodeTest {
  private static final String OWN = "select name from classes() where in_app order by 1";

  @TempDir Path folder;

  /** Uses a well-known library, and one that no list has. */
  static final class Program {
    static Object kept;

    public static void main(String[] args) {
      kept = ImmutableList.of(Tuple.of(1, 2), 3);
    }
  }

  @Test
  void aLibraryInAJarOfItsOwnIsNotTheApplicationsWhateverItsName() {
    Path dump = LiveDump.of(Program.class).file();

    assertThat(Answers.of(dump, OWN))
        .contains(Program.class.getName())
        .allMatch(name -> name.startsWith("dev.heapql."));
    assertThat(Answers.of(dump, "select in_app, holder from net.jqwik.api.Tuple$Tuple2"))
        .containsExactly("false | ApplicationCodeTest$Program.kept");
  }

  @Test
  void onAndroidItIsAllButThePlatformKnownLibrariesAndGeneratedCode() {
    assertThat(Answers.of(android(), OWN)).containsExactly("com.acme.Cart", "org.partner.Sdk");
  }

  @Test
  void packagesThatAreGivenTakeThePlaceOfTheInferredOnes() {
    assertThat(Answers.of(android(), given("okhttp3", "com.acme"), OWN))
        .containsExactly("com.acme.Cart", "okhttp3.Call");
  }

  @Test
  void aPackageWithoutAClassIsAnError() {
    assertThatThrownBy(() -> Answers.of(android(), given("com.amce"), OWN))
        .hasMessageContaining("com.amce");
  }

  private static HeapOptions given(String... packages) {
    return HeapOptions.defaults().withApplicationPackages(List.of(packages));
  }

  private Path android() {
    DumpBuilder dump = DumpBuilder.art();
    for (String name :
        List.of(
            "com.acme.Cart",
            "com.acme.shaded.json.Parser",
            "com.acme.Repository$$EnhancerByMockito",
            "org.partner.Sdk",
            "android.view.View",
            "okhttp3.Call")) {
      dump.defineClass(name);
    }
    return Answers.save(dump, folder);
  }
}
