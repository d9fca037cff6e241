package dev.heapql.model.objects;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Optional;

/**
 * Tells whether a redaction tool has overwritten a dump's Strings, and with what.
 *
 * <p>The samples are the String constants of the {@code java} packages. They all differ, and no
 * program chooses them, so a few decide it however many strings of stars the program has. Only a
 * dump that lacks the platform's classes is judged by its other Strings.
 */
final class MaskDetector {
  private static final int CONSTANTS_WANTED = 16;
  private static final int FEWEST_CONSTANTS = 8;
  private static final int MOST_OTHER_STRINGS = 4096;

  /** Twice the longest filler that is recognized. */
  private static final int BYTES_READ = 128;

  /** A tool may skip some Strings, such as those that are also names of classes or fields. */
  private static final double SHARE_OF_CONSTANTS = 0.5;

  private static final double SHARE_OF_OTHER_STRINGS = 0.9;

  private final Classes classes;
  private final HeapObjects objects;
  private final StoredArrays arrays;
  private final NamedField value;

  MaskDetector(Classes classes, HeapObjects objects, StoredArrays arrays) {
    this.classes = classes;
    this.objects = objects;
    this.arrays = arrays;
    this.value = objects.field("value");
  }

  Optional<FillPattern> fillerOfStrings() {
    IntList constants = arraysOfConstants();
    boolean ofPlatform = constants.size() >= FEWEST_CONSTANTS;
    IntList samples = ofPlatform ? constants : arraysOfAnyStrings();
    double needed = samples.size() * (ofPlatform ? SHARE_OF_CONSTANTS : SHARE_OF_OTHER_STRINGS);
    for (int i = 0; i < Math.min(samples.size(), CONSTANTS_WANTED); i++) {
      byte[] start = arrays.firstBytes(samples.getInt(i), BYTES_READ);
      FillPattern filler = FillPattern.of(start);
      boolean repeats = 2 * filler.bytes().length() <= start.length;
      boolean plausible =
          repeats && (ofPlatform || (samples.size() > 1 && isSymbol(filler.text())));
      if (plausible && countFilled(samples, filler) > needed) {
        return Optional.of(filler);
      }
    }
    return Optional.empty();
  }

  /** Strings that all repeat one letter, digit or space are more likely a program's own. */
  private static boolean isSymbol(String text) {
    return text.length() == 1 && !Character.isLetterOrDigit(text.charAt(0)) && !text.isBlank();
  }

  private int countFilled(IntList samples, FillPattern filler) {
    List<FillPattern> encodings = filler.encodings();
    int count = 0;
    for (int i = 0; i < samples.size(); i++) {
      count += arrays.isFilled(samples.getInt(i), encodings) ? 1 : 0;
    }
    return count;
  }

  private IntList arraysOfConstants() {
    IntSet found = new IntLinkedOpenHashSet();
    for (HeapClass type : classes.recorded()) {
      if (type.name().startsWith("java.")) {
        // One from each class, since those of one class may be alike.
        for (Field field : type.statics()) {
          int array = arrayOf(objects.reference(HeapObjects.NONE, field));
          if (array != HeapObjects.NONE && objects.length(array) > 1 && found.add(array)) {
            break;
          }
        }
      }
      if (found.size() == CONSTANTS_WANTED) {
        break;
      }
    }
    return new IntArrayList(found);
  }

  /** Spread evenly over all Strings. */
  private IntList arraysOfAnyStrings() {
    ClassSet strings = classes.subclassesOf("java.lang.String");
    long count = strings.list().stream().mapToLong(objects::count).sum();
    long step = 1 + count / MOST_OTHER_STRINGS;
    HeapObjects.Range range = objects.rangeOf(strings);
    IntList found = new IntArrayList();
    long seen = 0;
    for (int id = range.start(); id < range.start() + range.length(); id++) {
      Job.checkpoint(id);
      if (strings.contains(objects.classIndex(id)) && seen++ % step == 0) {
        int array = arrayOf(id);
        if (array != HeapObjects.NONE) {
          found.add(array);
        }
      }
    }
    return found;
  }

  /** The array of a String, if the file has at least one of its characters. */
  private int arrayOf(int id) {
    if (id == HeapObjects.NONE || !objects.classOf(id).name().equals("java.lang.String")) {
      return HeapObjects.NONE;
    }
    int array = value.reference(id);
    BasicType type = array == HeapObjects.NONE ? null : objects.classOf(array).elementType();
    boolean isText = type == BasicType.BYTE || type == BasicType.CHAR;
    return isText && arrays.isStored(array) && objects.length(array) > 0 ? array : HeapObjects.NONE;
  }
}
