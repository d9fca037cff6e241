package dev.heapql.analysis;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassNames;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.LongColumn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Changes a dump so that its records stay whole and their meaning is wrong. */
final class Scrambler {
  private static final int[] WILD = {0, 1, -1, 1 << 20, Integer.MAX_VALUE, Integer.MIN_VALUE};
  private static final int RECORD_HEADER = 9;

  private final byte[] original;
  private final Hprof hprof;
  private final HeapObjects objects;
  private final int idSize;

  // Places in the file.
  private final List<Integer> references = new ArrayList<>();
  private final List<Integer> roots = new ArrayList<>();
  private final List<Integer> numbers = new ArrayList<>();
  private final List<Integer> names = new ArrayList<>();

  Scrambler(Path dump) throws IOException {
    Snapshot snapshot = Snapshot.openUncached(dump);
    this.original = Files.readAllBytes(dump);
    this.hprof = snapshot.catalog().hprof();
    this.objects = snapshot.objects();
    this.idSize = hprof.idSize();
    findNames(snapshot);
    LongColumn runs = snapshot.catalog().runs();
    for (int run = 0; run < runs.length(); run += 2) {
      long end = runs.get(run + 1);
      for (long record = runs.get(run); record < end; record = hprof.end(record, end)) {
        findValues(record);
      }
    }
  }

  /** Points references and roots elsewhere, changes numbers, and swaps names. */
  byte[] scramble(Random random) {
    ByteBuffer bytes = ByteBuffer.wrap(original.clone());
    for (int place : some(references, 10, random)) {
      putId(bytes, place, anyAddress(random));
    }
    for (int place : some(roots, 4, random)) {
      putId(bytes, place, anyAddress(random));
    }
    for (int place : some(numbers, 10, random)) {
      bytes.putInt(place, WILD[random.nextInt(WILD.length)]);
    }
    List<Integer> renamed = some(names, 10, random);
    for (int i = 0; i < renamed.size(); i++) {
      putId(bytes, renamed.get(i), hprof.id(renamed.get((i + 1) % renamed.size())));
    }
    return bytes.array();
  }

  /** Up to one in so many, and mostly far fewer, so that most of the dump still makes sense. */
  private static List<Integer> some(List<Integer> places, int oneIn, Random random) {
    List<Integer> shuffled = new ArrayList<>(places);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, (places.size() / oneIn) >> random.nextInt(6));
  }

  /** Of a random class, or the few instances that matter most would seldom be chosen. */
  private long anyAddress(Random random) {
    int id = random.nextInt(objects.count());
    HeapClass represented = objects.asClass(id);
    boolean instance =
        represented != null && objects.count(represented) > 0 && random.nextBoolean();
    return objects.address(instance ? objects.firstOf(represented) : id);
  }

  private void putId(ByteBuffer bytes, int place, long id) {
    if (idSize == Long.BYTES) {
      bytes.putLong(place, id);
    } else {
      bytes.putInt(place, (int) id);
    }
  }

  private void findNames(Snapshot snapshot) {
    Set<String> used = new HashSet<>();
    for (HeapClass type : snapshot.classes().recorded()) {
      used.add(type.name());
      type.declared().forEach(field -> used.add(field.name()));
    }
    ByteBuffer bytes = ByteBuffer.wrap(original);
    int fileHeader = 31;
    for (int record = fileHeader;
        record < original.length;
        record += RECORD_HEADER + bytes.getInt(record + RECORD_HEADER - Integer.BYTES)) {
      int body = record + RECORD_HEADER;
      boolean symbol = original[record] == 1;
      if (symbol && used.contains(ClassNames.toSource(snapshot.catalog().symbol(hprof.id(body))))) {
        names.add(body);
      }
    }
  }

  private void findValues(long record) {
    int tag = hprof.u1(record);
    int id = objects.idOf(hprof.address(record));
    if (id == HeapObjects.NONE) {
      return;
    }
    if (!Hprof.isObject(tag)) {
      roots.add((int) record + 1);
    } else if (tag == Hprof.INSTANCE) {
      objects
          .classOf(id)
          .fields()
          .forEach(field -> addField(field, hprof.instanceFields(record) + field.position()));
    } else if (tag == Hprof.CLASS) {
      objects.asClass(id).statics().forEach(field -> addField(field, field.position()));
    } else if (tag == Hprof.OBJECT_ARRAY) {
      IntStream.range(0, objects.length(id))
          .forEach(i -> references.add((int) hprof.objectArrayElements(record) + i * idSize));
    }
  }

  private void addField(Field field, long place) {
    if (field.type() == BasicType.OBJECT) {
      references.add((int) place);
    } else if (field.type().width(idSize) >= Integer.BYTES) {
      numbers.add((int) place);
    }
  }
}
