package dev.heapql.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The bytes of a finished dump, to be damaged, packed and saved. Immutable. */
public final class DumpFile {
  /** Runs of zeros this long are never held in memory, and take no room on disk. */
  static final int SMALLEST_HOLE = 16 << 20;

  private final byte[] bytes;
  private final SortedMap<Integer, Long> holes;
  private final Map<DumpObject, Integer> offsets;
  private final List<Integer> segments;

  DumpFile(
      byte[] bytes,
      SortedMap<Integer, Long> holes,
      Map<DumpObject, Integer> offsets,
      List<Integer> segments) {
    this.bytes = bytes;
    this.holes = holes;
    this.offsets = offsets;
    this.segments = segments;
  }

  /** A copy of the content. Not for a dump with a huge array: that can only be saved. */
  public byte[] bytes() {
    if (!holes.isEmpty()) {
      throw new IllegalStateException("a dump with a huge array can only be saved as it is");
    }
    return bytes.clone();
  }

  /** Where an object's record starts. */
  public int offsetOf(DumpObject object) {
    return offsets.get(object);
  }

  /** Where each segment's record starts. */
  public List<Integer> segmentOffsets() {
    return List.copyOf(segments);
  }

  /** The first {@code length} bytes. */
  public DumpFile cutAt(int length) {
    return with(Arrays.copyOf(bytes(), length));
  }

  /** Everything up to a point within an object's record. */
  public DumpFile cutInside(DumpObject object) {
    return cutAt(offsetOf(object) + 3);
  }

  /** The same with some bytes overwritten. */
  public DumpFile patched(int offset, int... values) {
    byte[] copy = bytes();
    for (int i = 0; i < values.length; i++) {
      copy[offset + i] = (byte) values[i];
    }
    return with(copy);
  }

  /** Compressed as that many gzip members, one after another, as {@code jcmd -gz} writes. */
  public DumpFile gzipped(int members) throws IOException {
    byte[] content = bytes();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    int share = content.length / members + 1;
    for (int start = 0; start < content.length; start += share) {
      try (OutputStream member = new GZIPOutputStream(packed)) {
        member.write(content, start, Math.min(share, content.length - start));
      }
    }
    return with(packed.toByteArray());
  }

  /** A zip archive that holds the dump under each of these names. */
  public DumpFile zipped(String... entryNames) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(packed)) {
      for (String name : entryNames) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(bytes());
      }
    }
    return with(packed.toByteArray());
  }

  /** Saves the dump, and gives back {@code file}. */
  public Path writeTo(Path file) {
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.setLength(0);
      int written = 0;
      for (Map.Entry<Integer, Long> hole : holes.entrySet()) {
        out.write(bytes, written, hole.getKey() - written);
        out.setLength(out.length() + hole.getValue());
        out.seek(out.length());
        written = hole.getKey();
      }
      out.write(bytes, written, bytes.length - written);
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Saves the dump as a JDK 25 writer that died leaves it: the last {@code parts} segments are in
   * {@code file.p0}, {@code file.p1} and so on. Frame it {@link Framing#withoutEnd()}.
   */
  public Path writeInParts(Path file, int parts) throws IOException {
    List<Integer> bounds =
        new ArrayList<>(segments.subList(segments.size() - parts, segments.size()));
    bounds.add(bytes.length);
    for (int part = 0; part < parts; part++) {
      Files.write(
          file.resolveSibling(file.getFileName() + ".p" + part),
          Arrays.copyOfRange(bytes(), bounds.get(part), bounds.get(part + 1)));
    }
    return cutAt(bounds.get(0)).writeTo(file);
  }

  private DumpFile with(byte[] content) {
    return new DumpFile(content, holes, offsets, segments);
  }
}
