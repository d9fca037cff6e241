package dev.heapql.benchmarks;

import java.io.IOException;

/** A benchmark that is more than one query to a process, and so has no table of cases. */
interface Scenario {
  /** Returns its figures as Markdown. */
  String time(BenchmarkDump dump, BenchmarkOptions options, WorkFolder work)
      throws IOException, InterruptedException, RunFailure;
}
