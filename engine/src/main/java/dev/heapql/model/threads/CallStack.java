package dev.heapql.model.threads;

import dev.heapql.hprof.DumpCatalog;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sequence of calls, innermost first. Threads that have the same calls share one instance. */
final class CallStack {
  private final List<DumpCatalog.Frame> calls;
  private final boolean isWhole;
  private final Lazy<String> text = new Lazy<>(this::format);
  private final Lazy<int[]> applicationDepths;

  CallStack(Snapshot snapshot, List<DumpCatalog.Frame> calls) {
    this.calls = calls;
    this.isWhole = !calls.contains(DumpCatalog.Frame.MISSING);
    this.applicationDepths = new Lazy<>(() -> depthsIn(ApplicationCode.of(snapshot)));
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

  Threads.@Nullable Call applicationCall() {
    return applicationCallFrom(0);
  }

  private String format() {
    return calls.stream()
        .map(call -> "at " + Threads.format(call))
        .collect(Collectors.joining("\n"));
  }

  /**
   * The application's first call from some depth outward. The class of a lambda has no line to look
   * at, so it counts only if nothing else does.
   */
  Threads.@Nullable Call applicationCallFrom(int innermost) {
    Threads.Call ofLambda = null;
    for (int depth : applicationDepths.get()) {
      if (depth < innermost) {
        continue;
      }
      DumpCatalog.Frame frame = calls.get(depth);
      Threads.Call call = new Threads.Call(depth, Threads.methodOf(frame), Threads.format(frame));
      if (!frame.className().contains("$$Lambda")) {
        return call;
      }
      ofLambda = ofLambda == null ? call : ofLambda;
    }
    return ofLambda;
  }

  private int[] depthsIn(ApplicationCode application) {
    return IntStream.range(0, calls.size())
        .filter(depth -> application.containsClassNamed(calls.get(depth).className()))
        .toArray();
  }
}
