package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.store.ColumnFile;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Copies compressed or multi-part dumps into one plain file, keeping all that can be read. */
final class Unpacker {
  private final ColumnFile out;
  private final byte[] buffer = new byte[1 << 21];
  private boolean truncated;
  private int buffered;
  private long written;

  Unpacker(ColumnFile out) {
    this.out = out;
  }

  /** What was lost, or nothing. */
  String damage() {
    return truncated ? "the archive is truncated" : "";
  }

  /** Returns where the file ends in the copy. */
  long append(Path file) {
    try (FileChannel raw = FileChannel.open(file);
        InputStream in = Layers.unwrap(Channels.newInputStream(raw), file)) {
      long size = raw.size();
      // What is past the limit is going to be refused, and must not fill the disk first.
      while (written <= DumpCatalog.MAX_BYTES && fill(in)) {
        flush();
        Job.progress(raw.position(), size);
      }
    } catch (EOFException e) {
      truncated = true;
    } catch (ZipException e) {
      throw damagedArchive(file, e);
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, "cannot read " + file, e);
    }
    flush();
    return written;
  }

  /** Decoding runs on past a flipped bit, so none of what came out can be trusted. */
  static InputError damagedArchive(Path file, ZipException cause) {
    return new InputError(ErrorCode.DAMAGED_DUMP, file + " is a damaged archive", cause);
  }

  /** Counts as it goes, so that the bytes before a sudden end are kept. False at the end. */
  private boolean fill(InputStream in) throws IOException {
    while (buffered < buffer.length) {
      int count = in.read(buffer, buffered, buffer.length - buffered);
      if (count < 0) {
        return false;
      }
      buffered += count;
    }
    return true;
  }

  private void flush() {
    out.write(ByteBuffer.wrap(buffer, 0, buffered), written);
    written += buffered;
    buffered = 0;
  }
}
