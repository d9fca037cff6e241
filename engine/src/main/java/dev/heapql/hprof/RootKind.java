package dev.heapql.hprof;

import org.jspecify.annotations.Nullable;

/** The reasons for which a VM holds an object. */
public enum RootKind {
  JNI_GLOBAL(0x01, 1, 0, "JNI global"),
  JNI_LOCAL(0x02, 0, 2, "JNI local"),
  JAVA_FRAME(0x03, 0, 2, "local variable"),
  NATIVE_STACK(0x04, 0, 1, "native stack"),
  STICKY_CLASS(0x05, 0, 0, "system class"),
  THREAD_BLOCK(0x06, 0, 1, "thread block"),
  MONITOR_USED(0x07, 0, 0, "monitor in use"),
  THREAD_OBJECT(0x08, 0, 2, "thread"),
  UNKNOWN(0xFF, 0, 0, "unknown root"),
  INTERNED_STRING(0x89, 0, 0, "interned string"),
  FINALIZING(0x8A, 0, 0, "being finalized"),
  DEBUGGER(0x8B, 0, 0, "debugger"),
  REFERENCE_CLEANUP(0x8C, 0, 0, "reference cleanup"),
  VM_INTERNAL(0x8D, 0, 0, "held by the VM"),
  JNI_MONITOR(0x8E, 0, 2, "JNI monitor");

  private static final @Nullable RootKind[] BY_TAG = new RootKind[256];

  static {
    for (RootKind kind : values()) {
      BY_TAG[kind.tag] = kind;
    }
  }

  private final int tag;
  private final int extraIds;
  private final int extraInts;
  private final String description;

  RootKind(int tag, int extraIds, int extraInts, String description) {
    this.tag = tag;
    this.extraIds = extraIds;
    this.extraInts = extraInts;
    this.description = description;
  }

  static @Nullable RootKind withTag(int tag) {
    return BY_TAG[tag];
  }

  int tag() {
    return tag;
  }

  int recordSize(int idSize) {
    return 1 + idSize * (1 + extraIds) + Integer.BYTES * extraInts;
  }

  /** Whether the object's id is followed by the serial number of a thread. */
  boolean hasThread() {
    return extraInts > 0;
  }

  /** Whether the thread's serial number is followed by that of a frame or a stack trace. */
  boolean hasFrame() {
    return extraInts > 1;
  }

  /** Whether it is a thread's stack that holds the object. */
  public boolean isLocal() {
    return this == JNI_LOCAL || this == JAVA_FRAME || this == NATIVE_STACK || this == THREAD_BLOCK;
  }

  public String description() {
    return description;
  }
}
