package dev.heapql.model;

import dev.heapql.model.classes.Names;
import dev.heapql.model.collections.CustomLayouts;
import java.util.List;

/**
 * The user's choices that change how a dump is read.
 *
 * @param snapshot which dump in the file, from 1; 0 for the last
 * @param headerBytes like {@code referenceBytes} and {@code alignment}, 0 to have it inferred
 * @param applicationPackages none to have them inferred
 */
public record SnapshotOptions(
    boolean likeMat,
    int snapshot,
    int headerBytes,
    int referenceBytes,
    int alignment,
    Names names,
    CustomLayouts layouts,
    List<String> applicationPackages) {
  public static final SnapshotOptions DEFAULT =
      new SnapshotOptions(false, 0, 0, 0, 0, Names.AS_DUMPED, CustomLayouts.NONE, List.of());

  /** The cache key's suffix for the stages that depend only on the snapshot and its names. */
  String objectsVariant() {
    return "-" + snapshot + names.fingerprint();
  }

  /** The same for those that depend on the edges too. */
  String graphVariant() {
    return objectsVariant() + (likeMat ? "-mat" : "");
  }

  /** The same for those that depend on the edges and on the layouts of collections. */
  String layoutsVariant() {
    return graphVariant() + layouts.fingerprint();
  }

  /** The same for those that depend on the edges and the sizes. */
  String sizesVariant() {
    return graphVariant() + "-" + headerBytes + "-" + referenceBytes + "-" + alignment;
  }
}
