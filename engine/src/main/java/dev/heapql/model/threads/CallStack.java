package dev.heapql.model.threads;

import dev.heapql.hprof.DumpCatalog;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A sequence of calls, innermost first. Threads that have the same calls share one instance. */
final class CallStack {
  private final List<DumpCatalog.Frame> calls;
  private final boolean isWhole;
  private final Lazy<String> text = new Lazy<>(this::format);
  private final Lazy<Optional<String>> appFrame;

  CallStack(Snapshot snapshot, List<DumpCatalog.Frame> calls) {
    this.calls = calls;
    this.isWhole = !calls.contains(DumpCatalog.Frame.MISSING);
    this.appFrame = new Lazy<>(() -> innermostIn(ApplicationCode.of(snapshot)));
  }

  List<DumpCatalog.Frame> calls() {
    return calls;
  }

  boolean isWhole() {
    return isWhole;
  }

  String text() {
    return text.get();
  }

  @Nullable String appFrame() {
    return appFrame.get().orElse(null);
  }

  private String format() {
    return calls.stream()
        .map(call -> "at " + Threads.format(call))
        .collect(Collectors.joining("\n"));
  }

  /** The class of a lambda has no line to look at, so it counts only if nothing else does. */
  private Optional<String> innermostIn(ApplicationCode application) {
    List<DumpCatalog.Frame> own =
        calls.stream().filter(call -> application.containsClassNamed(call.className())).toList();
    return own.stream()
        .filter(call -> !call.className().contains("$$Lambda"))
        .findFirst()
        .or(() -> own.stream().findFirst())
        .map(Threads::format);
  }
}
