package dev.heapql;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the API to that of the last release, and makes every change to it show in a diff. */
class ApiTest {
  private static final Path RELEASED = Path.of("api/released.txt");
  private static final Path CURRENT = Path.of("api/current.txt");
  private static final String REGENERATE =
      "mvn test -pl engine -am -Dtest=ApiTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";

  @Test
  void nothingThatWasReleasedIsBroken() throws Exception {
    assertThat(breakingChanges(Files.readAllLines(RELEASED), ApiListing.ofLibrary()))
        .as("changes that break programs. docs/architecture.md says how to make one on purpose")
        .isEmpty();
  }

  @Test
  void theListingIsCurrent() throws Exception {
    List<String> api = ApiListing.ofLibrary();
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(CURRENT, String.join("\n", api) + "\n");
    }

    assertThat(Files.readAllLines(CURRENT))
        .as("%s. To update it, run: %s", CURRENT, REGENERATE)
        .hasSameElementsAs(api);
  }

  @Test
  void removalsAndNewObligationsBreakButAdditionsDoNot() {
    List<String> listener = ApiListing.of(ProgressListener.class);
    List<String> withoutMethod = listener.stream().filter(line -> !line.contains("(")).toList();

    assertThat(breakingChanges(List.of(), listener)).isEmpty();
    assertThat(breakingChanges(listener, withoutMethod))
        .containsExactly("ProgressListener: void progress(String,double)");
    assertThat(breakingChanges(withoutMethod, listener))
        .containsExactly("ProgressListener: must implement void progress(String,double)");
  }

  private static List<String> breakingChanges(List<String> released, List<String> current) {
    Set<String> releasedTypes = released.stream().map(ApiTest::typeOf).collect(toSet());
    Stream<String> removed =
        released.stream().filter(line -> !current.contains(line) && !isObligation(line));
    Stream<String> imposed =
        current.stream()
            .filter(line -> isObligation(line) && !released.contains(line))
            .filter(line -> releasedTypes.contains(typeOf(line)));
    return Stream.concat(removed, imposed).toList();
  }

  private static boolean isObligation(String line) {
    return line.contains(ApiListing.OBLIGATION);
  }

  private static String typeOf(String line) {
    return line.substring(0, line.indexOf(':'));
  }
}
