package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.hprof.perfetto.GraphConverter;
import dev.heapql.store.Region;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.store.Store;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A dump on disk: what it is, how to tell if it changes, and how to get at its records.
 *
 * <p>Only a compressed or multi-part dump has this stage. A trace has that of {@link
 * PerfettoGraph}.
 *
 * <pre>
 * unpacking.hprof   byte[dumpBytes]  the decompressed dump, followed by its part files
 * unpacking.ends    long[files]      where each of those files ends
 * unpacking.damage  byte[]           UTF-8: what was lost in decompressing, if anything
 * </pre>
 */
public final class DumpFile {
  private static final int SAMPLES = 16;
  private static final int SAMPLE_BYTES = 4096;

  private final Path path;
  private final Compression compression;

  /** Null for a Perfetto trace. */
  private final @Nullable Header header;

  private final List<Path> parts;

  private final String stamp;
  private final String fingerprint;

  /** The dump's records, and what was lost in unpacking them. */
  public record Content(Hprof hprof, List<String> damage, Optional<PerfettoGraph> graph) {}

  private DumpFile(Path path) throws IOException {
    this.path = path;
    this.stamp = stampOf(path);
    this.compression = Compression.of(path);
    this.parts = PartFiles.of(path);
    if (!parts.isEmpty() && Files.size(path) == 0) {
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          path
              + " is empty: the JVM died while dumping, and the objects in "
              + parts.get(0).getFileName()
              + " cannot be read without their names");
    }
    this.header = readHeader();
    this.fingerprint = takeFingerprint();
  }

  private @Nullable Header readHeader() throws IOException {
    try (InputStream raw = Files.newInputStream(path);
        InputStream in = compression == Compression.PLAIN ? raw : Layers.unwrap(raw, path)) {
      try {
        byte[] start = in.readNBytes(Header.SNIFFED_BYTES);
        return Header.startsTrace(start) ? null : Header.parse(start, path);
      } catch (InputError notADump) {
        Layers.verifyFirstBlock(in);
        throw notADump;
      }
    }
  }

  /**
   * Checks that a file is a dump, without reading much of it.
   *
   * @throws InputError saying what the file is, if it is not
   */
  public static DumpFile open(Path path) {
    if (Files.isDirectory(path)) {
      throw new InputError(ErrorCode.NOT_A_DUMP, path + " is a folder, not a heap dump");
    }
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new InputError(
          ErrorCode.NOT_A_DUMP, path + " is a pipe or a device; save the dump to a file first");
    }
    try {
      return new DumpFile(path);
    } catch (EOFException e) {
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          path + " is an archive that was cut off before its first records");
    } catch (ZipException e) {
      throw Unpacker.damagedArchive(path, e);
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, "cannot read " + path, e);
    }
  }

  public Path path() {
    return path;
  }

  /** Twenty-four hex digits that change whenever the file is replaced or written to. */
  public String fingerprint() {
    return fingerprint;
  }

  /** Whether the file's own bytes are the dump, as other readers need. */
  public boolean isPlain() {
    return compression == Compression.PLAIN && parts.isEmpty() && !isTrace();
  }

  /** Whether it is a Perfetto trace, and not in the hprof format. */
  boolean isTrace() {
    return header == null;
  }

  /** An estimate of the disk space that the index will need. */
  public long expectedIndexBytes() {
    long plain = isTrace() ? 6 : 2;
    return path.toFile().length() * (compression == Compression.PLAIN ? plain : 6 * plain);
  }

  /**
   * Maps the records. A compressed dump is decompressed into the store, once. So is one graph of a
   * trace converted.
   *
   * @param deobfuscates whether to apply the mappings that a trace has in it
   */
  public Content read(Store store, int snapshot, boolean deobfuscates) {
    if (header == null) {
      return readGraph(store, snapshot, deobfuscates);
    }
    if (isPlain()) {
      try (FileChannel file = FileChannel.open(path)) {
        Region bytes = store.map(file);
        requireSameFile();
        return new Content(new Hprof(bytes, header, bytes.size()), List.of(), Optional.empty());
      } catch (IOException e) {
        throw new InputError(ErrorCode.CANNOT_READ, "cannot read " + path, e);
      }
    }
    Stage unpacked = store.stage("unpacking", "", this::unpack);
    Hprof hprof = new Hprof(unpacked.bytes("hprof"), header, unpacked.longs("ends").toArray());
    return new Content(hprof, unpacked.text("damage").lines().toList(), Optional.empty());
  }

  /** The cache key's suffix for the stages that depend on which records {@link #read} gives. */
  String variant(int snapshot, boolean deobfuscates) {
    return "-" + snapshot + (isTrace() && !deobfuscates ? "-obfuscated" : "");
  }

  private Content readGraph(Store store, int snapshot, boolean deobfuscates) {
    Stage converted =
        store.stage(
            "converting",
            variant(snapshot, deobfuscates),
            stage -> convert(snapshot, deobfuscates, stage));
    Region bytes = converted.bytes("hprof");
    Header written = Header.parse(bytes.getBytes(0, Header.SIZE), path);
    return new Content(
        new Hprof(bytes, written, converted.longs("ends").toArray()),
        converted.text("damage").lines().toList(),
        Optional.of(new PerfettoGraph(converted)));
  }

  private void convert(int snapshot, boolean deobfuscates, StageWriter stage) {
    try (InputStream raw = Files.newInputStream(path);
        InputStream trace = Layers.unwrap(raw, path)) {
      GraphConverter.convert(trace, path, snapshot, deobfuscates, stage);
    } catch (ZipException e) {
      throw Unpacker.damagedArchive(path, e);
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, "cannot read " + path, e);
    }
    requireSameFile();
  }

  /**
   * Makes sure that the mapped bytes are still those that were indexed. A file that was deleted, or
   * replaced by another, leaves them so; one that was written to does not. An unpacked copy is safe
   * from both.
   */
  public void requireUnchanged() {
    try {
      String now = stampOf(path);
      boolean sameFile = now.startsWith(stamp.substring(0, stamp.indexOf(' ') + 1));
      if (isPlain() && sameFile && !now.equals(stamp)) {
        throw changed();
      }
    } catch (IOException e) {
      // It is gone, and the mapping keeps its bytes.
    }
  }

  /** Does work that reads the dump. If the dump changes, that is the error, whatever else broke. */
  public void whileUnchanged(Runnable work) {
    requireUnchanged();
    try {
      work.run();
    } catch (RuntimeException | InternalError e) {
      requireUnchanged();
      throw e;
    }
    requireUnchanged();
  }

  /** Makes sure that what was just read by its path is the file that has the fingerprint. */
  private void requireSameFile() {
    try {
      if (!stampOf(path).equals(stamp)) {
        throw changed();
      }
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, "cannot read " + path, e);
    }
  }

  private InputError changed() {
    return new InputError(
        ErrorCode.DUMP_CHANGED,
        path + " changed while it was open; open it again once it is complete");
  }

  private void unpack(StageWriter stage) {
    Job.phase(0.9);
    Unpacker unpacker = new Unpacker(stage.file("hprof"));
    LongArrayList ends = LongArrayList.of(unpacker.append(path));
    for (Path part : parts) {
      ends.add(unpacker.append(part));
    }
    requireSameFile();
    stage.put("ends", ends.toLongArray());
    stage.putText("damage", unpacker.damage());
  }

  private static String stampOf(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    return attributes.fileKey()
        + " "
        + attributes.size()
        + " "
        + attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
  }

  private String takeFingerprint() throws IOException {
    StringBuilder facts = new StringBuilder(path.toRealPath() + " " + stamp);
    for (Path part : parts) {
      facts.append(stampOf(part));
    }
    if (path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      // Tools put the time of modification back after writing. They cannot do so with this one.
      facts.append(((FileTime) Files.getAttribute(path, "unix:ctime")).to(TimeUnit.NANOSECONDS));
    }
    CRC32C ofFacts = new CRC32C();
    ofFacts.update(facts.toString().getBytes(StandardCharsets.UTF_8));
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits((int) ofFacts.getValue())
        + hex.toHexDigits(facts.toString().hashCode())
        + hex.toHexDigits(checksumOfSamples());
  }

  /** Reads through the channel, since a checksum over a truncated mapping kills the JVM. */
  private int checksumOfSamples() throws IOException {
    CRC32C crc = new CRC32C();
    try (FileChannel file = FileChannel.open(path)) {
      ByteBuffer sample = ByteBuffer.allocate(SAMPLE_BYTES);
      long lastStart = Math.max(0, file.size() - SAMPLE_BYTES);
      for (int i = 0; i < SAMPLES; i++) {
        file.read(sample.clear(), lastStart * i / (SAMPLES - 1));
        crc.update(sample.flip());
      }
    }
    return (int) crc.getValue();
  }
}
