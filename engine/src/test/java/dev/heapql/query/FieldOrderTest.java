package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Versions of HotSpot differ in the order in which they dump fields. */
class FieldOrderTest {
  static class Entity {
    long id = 1;
    int version = 2;
  }

  static final class Parcel extends Entity {
    static final Parcel ONE = new Parcel();

    String sender = "Ada";
    int grams = 3;
    String address = "Lisbon";

    public static void main(String[] arguments) {}
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void fieldsAreListedAsTheyWereDeclared(int java) {
    try (Heap heap = Heap.open(LiveDump.of(Parcel.class).on(Jdks.require(java)).file())) {
      String described =
          "select name from (describe FieldOrderTest$Parcel) where kind in (FIELD, STATIC)";

      assertThat(heap.query(described).toList())
          .extracting(row -> row.get(0))
          .containsExactly("sender", "grams", "address", "id", "version", "ONE");
      assertThat(Transcript.of(heap, "select p.* from FieldOrderTest$Parcel p"))
          .containsSubsequence("sender", "grams", "address", "id", "version");
    }
  }
}
