package dev.heapql.android.accepted;

/**
 * One cause of leaks in one dump.
 *
 * @param signature with the ordinal 1
 * @param site which code the signature's last {@code *} stands for, or empty. It tells causes apart
 *     within a dump, and means nothing in another build
 * @param hasMergedClass whether R8 merged some class, so that a {@code *} may hide a name
 */
public record SignedCause(LeakSignature signature, String site, boolean hasMergedClass) {}
