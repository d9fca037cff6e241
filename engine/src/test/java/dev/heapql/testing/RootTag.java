package dev.heapql.testing;

/** Every kind of root record. */
public enum RootTag {
  UNKNOWN(0xFF),
  JNI_GLOBAL(0x01),
  JNI_LOCAL(0x02),
  JAVA_FRAME(0x03),
  NATIVE_STACK(0x04),
  STICKY_CLASS(0x05),
  THREAD_BLOCK(0x06),
  MONITOR_USED(0x07),
  THREAD_OBJECT(0x08),
  INTERNED_STRING(0x89),
  FINALIZING(0x8A),
  DEBUGGER(0x8B),
  REFERENCE_CLEANUP(0x8C),
  VM_INTERNAL(0x8D),
  JNI_MONITOR(0x8E),
  /** Android's mark on garbage. It has the form of a root, but is none. */
  UNREACHABLE(0x90);

  private final int tag;

  RootTag(int tag) {
    this.tag = tag;
  }

  /** {@code detail} is a frame's number or, for a thread, the serial number of its stack trace. */
  void write(RecordBytes out, long address, int threadSerial, int detail) {
    out.u1(tag).id(address);
    switch (this) {
      case JNI_GLOBAL -> out.id(0);
      case NATIVE_STACK, THREAD_BLOCK -> out.u4(threadSerial);
      case JNI_LOCAL, JAVA_FRAME, THREAD_OBJECT, JNI_MONITOR -> out.u4(threadSerial).u4(detail);
      default -> {}
    }
  }
}
