package dev.heapql.testing;

/** A running thread: its object, its root record, its stack and the roots in that stack. */
public final class DumpThread {
  private final DumpBuilder dump;
  private final DumpInstance object;
  private final int serial;
  private final int trace;
  private int frames;

  DumpThread(DumpBuilder dump, DumpInstance object, int serial) {
    this.dump = dump;
    this.object = object;
    this.serial = serial;
    this.trace = dump.symbols.newTrace(serial);
    dump.root(RootTag.THREAD_OBJECT, object, serial, trace);
  }

  public DumpInstance object() {
    return object;
  }

  /** Adds the caller of the frames so far, with the objects that its local variables hold. */
  public DumpThread frame(
      DumpClass type, String method, String file, int line, DumpObject... locals) {
    dump.symbols.addFrame(trace, type, method, file, line);
    frames++;
    for (DumpObject local : locals) {
      holds(RootTag.JAVA_FRAME, local);
    }
    return this;
  }

  /** Adds a root of this thread, in the frame added last or, without one, in no frame. */
  public DumpThread holds(RootTag tag, DumpObject held) {
    dump.root(tag, held, serial, frames - 1);
    return this;
  }
}
