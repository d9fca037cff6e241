package dev.heapql.query.catalog;

import dev.heapql.analysis.findings.Finding;
import java.util.List;

/** The dumps of the fleet that are of the same program as the one that a statement reads. */
public interface DumpSeries {
  /** Whether there are enough of them to tell what grows steadily. */
  boolean isLongEnough();

  /** What has grown steadily through them, if this dump is the latest. */
  List<Finding> steadyGrowth();
}
