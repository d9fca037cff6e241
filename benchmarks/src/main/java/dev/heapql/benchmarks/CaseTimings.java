package dev.heapql.benchmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the cases came to, in one build and on one dump. */
final class CaseTimings {
  final HeapQlBuild build;
  final BenchmarkDump dump;
  final List<BenchmarkCase> cases;

  /** 0 if the index could not be built. */
  long objects;

  /** The size of the whole index; 0 if that was not built. */
  long indexBytes;

  private final Map<BenchmarkCase, List<Measurement>> measurements = new HashMap<>();
  private final Set<BenchmarkCase> failures = new HashSet<>();

  CaseTimings(HeapQlBuild build, BenchmarkDump dump, List<BenchmarkCase> cases) {
    this.build = build;
    this.dump = dump;
    this.cases = cases;
  }

  void add(BenchmarkCase each, Measurement measurement) {
    measurements.computeIfAbsent(each, unused -> new ArrayList<>()).add(measurement);
  }

  /** A case that fails in any round has no figure. */
  void fail(BenchmarkCase each) {
    measurements.remove(each);
    failures.add(each);
  }

  boolean failed(BenchmarkCase each) {
    return failures.contains(each);
  }

  boolean anyFailed() {
    return !failures.isEmpty();
  }

  /** The run with the median time. */
  Optional<Measurement> median(BenchmarkCase each) {
    List<Measurement> runs = measurements.getOrDefault(each, List.of());
    return runs.isEmpty()
        ? Optional.empty()
        : Optional.of(Statistics.median(runs, Measurement::seconds));
  }

  double nanosPerObject(Measurement run) {
    return run.seconds() * 1e9 / objects;
  }

  /** The seconds in a target's unit, if the case that it names was timed. */
  Optional<Double> secondsIn(String unit) {
    if (unit.equals(BenchmarkCase.Target.SECONDS)) {
      return Optional.of(1.0);
    }
    return cases.stream()
        .filter(each -> each.name().equals(unit))
        .findFirst()
        .flatMap(this::median)
        .map(Measurement::seconds);
  }
}
