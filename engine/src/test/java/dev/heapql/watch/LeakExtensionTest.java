package dev.heapql.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs tests that use the extension, some of which must fail, in a JUnit of their own. */
class LeakExtensionTest {
  private static final String FIXTURE = "fixture";
  private static final Map<String, Object> CACHE = new HashMap<>();

  static final class Presenter {}

  @ExtendWith(LeakExtension.class)
  @EnabledIf("dev.heapql.watch.LeakExtensionTest#isInnerRun")
  static class Fixture {
    @Nullable Presenter field;

    @AfterEach
    void tearDown() {
      CACHE.remove("for one test");
    }

    @Test
    void clean(LeakWatcher leaks) {
      CACHE.put("for one test", leaks.watch(new Presenter()));
    }

    @Test
    void leaks(LeakWatcher leaks) {
      field = leaks.waitUpTo(Duration.ZERO).watch(new Presenter(), "the presenter");
      CACHE.put("last", field);
    }

    @Test
    void failsAnyway(LeakWatcher leaks) {
      CACHE.put("failed", leaks.watch(new Presenter()));
      throw new IllegalStateException("its own failure");
    }

    @Nested
    class Inner {
      @Test
      void heldByAField(LeakWatcher leaks) {
        field = leaks.waitUpTo(Duration.ZERO).watch(new Presenter());
      }
    }
  }

  @ExtendWith(LeakExtension.class)
  @EnabledIf("dev.heapql.watch.LeakExtensionTest#isInnerRun")
  static class InConstructor {
    InConstructor(LeakWatcher leaks) {
      leaks.watch(new Presenter());
    }

    @Test
    void neverRuns() {}
  }

  /** An IDE that runs a whole package would find the fixtures too. */
  static boolean isInnerRun(ExtensionContext context) {
    return context.getConfigurationParameter(FIXTURE).isPresent();
  }

  @Test
  void onlyTheTestThatLeaksFailsForIt() {
    TestExecutionSummary summary = run(Fixture.class);
    CACHE.clear();

    Map<String, Throwable> failures = new HashMap<>();
    summary
        .getFailures()
        .forEach(
            each -> failures.put(each.getTestIdentifier().getDisplayName(), each.getException()));
    assertThat(failures).containsOnlyKeys("leaks(LeakWatcher)", "failsAnyway(LeakWatcher)");
    assertThat(summary.getTestsSucceededCount()).isEqualTo(2);
    assertThat(failures.get("leaks(LeakWatcher)"))
        .hasMessageContaining("the presenter (")
        .hasMessageContaining("static LeakExtensionTest.CACHE[\"last\"]")
        .hasMessageNotContaining("Fixture.field");
    assertThat(failures.get("failsAnyway(LeakWatcher)")).hasNoSuppressedExceptions();
  }

  @Test
  void aWatcherThatNoTestWouldCheckIsRefused() {
    assertThat(run(InConstructor.class).getFailures())
        .singleElement()
        .satisfies(
            failure ->
                assertThat(failure.getException()).hasMessageContaining("belongs to one test"));
  }

  private static TestExecutionSummary run(Class<?> tests) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(tests))
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .configurationParameter(FIXTURE, "true")
                .build(),
            listener);
    return listener.getSummary();
  }
}
