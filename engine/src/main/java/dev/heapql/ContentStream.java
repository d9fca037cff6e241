package dev.heapql;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** The bytes of a primitive array, read a piece at a time, as one may not fit in the Java heap. */
final class ContentStream extends InputStream {
  private static final int ELEMENTS_TO_A_PIECE = 1 << 16;

  private final DumpedObject array;
  private final int length;
  private int position;
  private InputStream piece = InputStream.nullInputStream();

  private ContentStream(DumpedObject array, int length) {
    this.array = array;
    this.length = length;
  }

  /** What {@link HeapObject#bytes} gives. */
  static Optional<InputStream> of(DumpedObject object, Snapshot snapshot, int id) {
    HeapObjects objects = snapshot.objects();
    HeapClass type = objects.classOf(id);
    Texts.Form form = snapshot.texts().formOf(type);
    if (form == Texts.Form.STRING
        || form == Texts.Form.BUILDER
        || type.elementType() == BasicType.CHAR) {
      return Optional.ofNullable(snapshot.texts().text(id))
          .map(text -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    }
    boolean isReadable =
        type.isArray() && type.elementType() != BasicType.OBJECT && objects.hasElements(id);
    return isReadable
        ? Optional.of(new ContentStream(object, objects.length(id)))
        : Optional.empty();
  }

  @Override
  public int read() throws IOException {
    return currentPiece().read();
  }

  @Override
  public int read(byte[] into, int offset, int most) throws IOException {
    return currentPiece().read(into, offset, most);
  }

  private InputStream currentPiece() throws IOException {
    if (piece.available() == 0 && position < length) {
      piece = nextPiece();
    }
    return piece;
  }

  private InputStream nextPiece() {
    int from = position;
    int count = Math.min(ELEMENTS_TO_A_PIECE, length - from);
    position += count;
    return new ByteArrayInputStream(
        array.read((snapshot, id) -> snapshot.objects().elementBytes(id, from, count)));
  }
}
