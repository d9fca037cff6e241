package dev.heapql.testing;

/** An object of a dump under construction. */
public abstract sealed class DumpObject permits DumpClass, DumpInstance, DumpArray {
  final DumpBuilder dump;
  private final long address;
  final String heap;
  int allocationTrace;
  int copies = 1;

  DumpObject(DumpBuilder dump, long address) {
    this.dump = dump;
    this.address = address;
    this.heap = dump.currentHeap();
    dump.add(this);
  }

  /** The object's id. */
  public long address() {
    return address;
  }

  /** The address as HeapQL prints and reads it. */
  public String hex() {
    return "0x" + Long.toHexString(address);
  }

  /** Leaves this object's record out, so that roots and references to it dangle. */
  public void omit() {
    copies = 0;
  }

  /** Writes this object's record twice. */
  public void recordTwice() {
    copies = 2;
  }

  /** Records where this object was allocated. */
  public void allocatedAt(DumpClass type, String method, String file, int line) {
    allocationTrace = dump.symbols.newTrace(0);
    dump.symbols.addFrame(allocationTrace, type, method, file, line);
  }

  abstract void write(RecordBytes out);

  /** How many zero bytes follow what {@link #write} gives. They become a hole in the file. */
  long trailingZeros() {
    return 0;
  }

  @Override
  public String toString() {
    return hex();
  }
}
