package dev.heapql.benchmarks.workload;

/** The one object of each workload whose path is asked for. It lies far from the roots. */
public final class Needle {
  Needle() {}
}
