package dev.heapql.query.exec;

import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsels;

/** A compiled plan. It keeps no state of a run, so any number of threads may run it at once. */
public interface PhysicalOperator {
  /** Starts a run. An operator that needs all of its input first reads it here. */
  Morsels open(Frame frame);
}
