package dev.heapql.gclog.parser;

import dev.heapql.gclog.Place;
import dev.heapql.gclog.files.LogFile;
import dev.heapql.gclog.files.RotatedName;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What reading a log shows besides its collections: notes, and doubts that it was read whole. */
final class LogDiagnostics {
  private static final int FILES_NAMED = 6;

  private final List<String> notes = new ArrayList<>();
  private final List<Doubt> doubts = new ArrayList<>();
  private long skippedLines;
  private long unreadable;
  private @Nullable Place firstUnreadable;
  private @Nullable String firstGap;
  private @Nullable Place firstRepeatedId;

  /** Notes which files are read, and looks for a number that a rotated set lacks. */
  void reading(List<LogFile> files) {
    List<String> names = files.stream().map(LogFile::name).toList();
    if (names.size() > 1) {
      String listed = String.join(", ", names.subList(0, Math.min(FILES_NAMED, names.size())));
      notes.add(
          "Read "
              + Amounts.count(names.size())
              + " files: "
              + listed
              + (names.size() > FILES_NAMED ? ", …" : "."));
    }
    Map<String, NavigableSet<Integer>> numbers = new HashMap<>();
    for (RotatedName name : names.stream().map(RotatedName::of).toList()) {
      if (name.number() != null) {
        numbers.computeIfAbsent(name.base(), base -> new TreeSet<>()).add(name.number());
      }
    }
    numbers.forEach(this::findMissingFile);
  }

  void skippedLine() {
    skippedLines++;
  }

  void unreadable(Place place) {
    if (unreadable++ == 0) {
      firstUnreadable = place;
    }
  }

  void gap(Place place) {
    gap("near " + place);
  }

  void repeatedId(Place place) {
    if (firstRepeatedId == null) {
      firstRepeatedId = place;
    }
  }

  void startsLate(long id) {
    notes.add("The log starts at collection " + id + " of a run; it lacks the earlier ones.");
  }

  void truncated(LogFile file) {
    doubts.add(new Doubt(file.name() + " is truncated", "Copy or compress it again."));
  }

  void notText(LogFile file, LogFile.NotText reason) {
    if (reason.isHeapDump) {
      notes.add("Left out " + file.name() + ", which is a heap dump.");
    } else {
      doubts.add(
          new Doubt(
              file.name() + " was not read, as it is not UTF-8 text",
              "Unpack or convert it, or move it away from the log."));
    }
  }

  List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    if (skippedLines > 0) {
      String skipped = Amounts.count(skippedLines, "line that reports", "lines that report");
      all.add("Skipped " + skipped + " no collection.");
    }
    return all;
  }

  List<Doubt> doubts() {
    List<Doubt> all = new ArrayList<>(doubts);
    if (unreadable > 0) {
      all.add(
          new Doubt(
              Amounts.count(unreadable, "collection is", "collections are")
                  + " truncated or garbled, the first at "
                  + firstUnreadable,
              "Log to a file of its own, and read it once the program has ended."));
    }
    if (firstGap != null) {
      all.add(
          new Doubt(
              "collections are missing from the log " + firstGap,
              "Put all of its files in one folder, unedited."));
    }
    if (firstRepeatedId != null) {
      all.add(
          new Doubt(
              "the ids of collections repeat or go back at "
                  + firstRepeatedId
                  + ", as when the lines of several JVMs are mixed",
              "Give each JVM a log of its own, as -Xlog:gc*:file=gc-%p.log does."));
    }
    return all;
  }

  private void findMissingFile(String base, NavigableSet<Integer> numbers) {
    for (int number = numbers.first(); number < numbers.last(); number++) {
      if (!numbers.contains(number)) {
        gap("with the file " + base + "." + number);
      }
    }
  }

  private void gap(String where) {
    if (firstGap == null) {
      firstGap = where;
    }
  }
}
