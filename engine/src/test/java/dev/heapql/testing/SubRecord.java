package dev.heapql.testing;

/**
 * One encoded record of a heap dump segment.
 *
 * @param object what it describes, or null for a root or raw bytes
 * @param trailingZeros how many zero bytes follow {@code bytes}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SubRecord(Framing.Section section, DumpObject object, byte[] bytes, long trailingZeros) {}
