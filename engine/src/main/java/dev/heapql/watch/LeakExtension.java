package dev.heapql.watch;

import java.util.Optional;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a JUnit 5 test a {@link LeakWatcher}, and checks it when the test and its {@code AfterEach}
 * methods have run.
 *
 * <pre>
 * &#64;ExtendWith(LeakExtension.class)
 * class SessionTest {
 *   &#64;Test
 *   void aClosedSessionGoes(LeakWatcher leaks) {
 *     leaks.watch(server.open()).close();
 *   }
 * }
 * </pre>
 *
 * <p>A test shares its watcher with its {@code BeforeEach} and {@code AfterEach} methods. What only
 * the fields of the test's instance hold is no leak, unless the instance serves the whole class.
 * JUnit is an optional dependency of this library, which only this class needs.
 */
public final class LeakExtension implements ParameterResolver, AfterEachCallback {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(LeakExtension.class);

  /** JUnit calls this. */
  public LeakExtension() {}

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == LeakWatcher.class;
  }

  @Override
  public LeakWatcher resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (context.getTestMethod().isEmpty()) {
      // No test would ever check such a watcher, and so every leak would pass.
      throw new ParameterResolutionException(
          "a LeakWatcher belongs to one test: ask for it in a test, @BeforeEach or @AfterEach method");
    }
    return context.getStore(NAMESPACE).getOrComputeIfAbsent(LeakWatcher.class);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    LeakWatcher watcher = context.getStore(NAMESPACE).remove(LeakWatcher.class, LeakWatcher.class);
    // A test that failed stopped before it released its objects.
    if (watcher == null || context.getExecutionException().isPresent()) {
      return;
    }
    for (Optional<ExtensionContext> level = Optional.of(context);
        level.isPresent();
        level = level.get().getParent()) {
      ignoreShortLivedInstance(level.get(), context, watcher);
    }
    watcher.assertAllCollected();
  }

  /**
   * A nested test has an instance of each enclosing class, and each class has its own lifecycle.
   */
  private static void ignoreShortLivedInstance(
      ExtensionContext level, ExtensionContext test, LeakWatcher watcher) {
    if (level.getTestInstanceLifecycle().equals(Optional.of(TestInstance.Lifecycle.PER_METHOD))) {
      level
          .getTestClass()
          .flatMap(test.getRequiredTestInstances()::findInstance)
          .ifPresent(watcher::ignoreHolder);
    }
  }
}
