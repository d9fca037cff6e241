package dev.heapql.gclog.parser;

import dev.heapql.gclog.files.LogFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Joins a log's files into sequences, in which each file continues the one before it.
 *
 * <p>Names do not give the order: HotSpot's numbers wrap around, and logrotate's count backwards.
 * Nor do modification times, which copying resets. So the contents decide, and the times only
 * settle what those leave open, such as which of two runs a file belongs to.
 */
final class FileOrder {
  /** That the file at one index may be followed by the file at another. */
  private record Link(int from, int to, boolean sameLog, boolean adjoins, double distance) {
    boolean wasWrittenNext() {
      return to == from + 1;
    }
  }

  private static final Comparator<Link> LIKELIEST_FIRST =
      Comparator.comparing((Link link) -> !link.sameLog())
          .thenComparing(link -> !link.adjoins())
          .thenComparing(link -> !(link.adjoins() && link.wasWrittenNext()))
          .thenComparingDouble(Link::distance);

  private FileOrder() {}

  /** The sequences, oldest first. Files that are no text are reported, and left out. */
  static List<List<LogFile>> of(List<LogFile> files, LogDiagnostics diagnostics, Runnable poll)
      throws IOException {
    if (files.size() == 1) {
      return List.of(files);
    }
    List<FileSpan> spans = new ArrayList<>();
    List<LogFile> withoutCollections = new ArrayList<>();
    for (LogFile file : files.stream().sorted(Comparator.comparing(LogFile::modified)).toList()) {
      try {
        FileSpan.of(file, poll).ifPresentOrElse(spans::add, () -> withoutCollections.add(file));
      } catch (LogFile.NotText e) {
        diagnostics.notText(file, e);
      } catch (IOException e) {
        throw new IOException(file.name() + ": " + e.getMessage(), e);
      }
    }
    boolean dated = spans.stream().allMatch(span -> span.first().clock != null);
    if (dated) {
      spans.sort(Comparator.comparing(span -> span.first().clock));
    }
    List<List<LogFile>> sequences = new ArrayList<>();
    join(spans, dated).forEach(sequence -> sequences.add(new ArrayList<>(sequence)));
    withoutCollections.forEach(file -> append(file, sequences));
    return sequences;
  }

  /** A file without collections is most likely the one that the last rotation began. */
  private static void append(LogFile file, List<List<LogFile>> sequences) {
    sequences.stream()
        .filter(sequence -> sequence.get(0).log().equals(file.log()))
        .reduce((earlier, later) -> later)
        .ifPresentOrElse(
            sequence -> sequence.add(file), () -> sequences.add(new ArrayList<>(List.of(file))));
  }

  private static List<List<LogFile>> join(List<FileSpan> spans, boolean dated) {
    // Each file starts as a sequence of its own. A link appends one sequence to another.
    List<List<Integer>> sequenceOf = new ArrayList<>();
    for (int index = 0; index < spans.size(); index++) {
      sequenceOf.add(new ArrayList<>(List.of(index)));
    }
    for (Link link : links(spans, dated)) {
      List<Integer> earlier = sequenceOf.get(link.from());
      List<Integer> later = sequenceOf.get(link.to());
      boolean endsAreFree =
          earlier.get(earlier.size() - 1) == link.from() && later.get(0) == link.to();
      if (endsAreFree && !earlier.contains(link.to())) {
        earlier.addAll(later);
        later.forEach(index -> sequenceOf.set(index, earlier));
      }
    }
    return sequenceOf.stream()
        .distinct()
        .map(sequence -> sequence.stream().map(index -> spans.get(index).file()).toList())
        .toList();
  }

  private static List<Link> links(List<FileSpan> spans, boolean dated) {
    List<String> logs = spans.stream().map(span -> span.file().log()).toList();
    List<Link> links = new ArrayList<>();
    for (int from = 0; from < spans.size(); from++) {
      for (int to = 0; to < spans.size(); to++) {
        Double distance = spans.get(from).distanceTo(spans.get(to));
        if (distance == null) {
          continue;
        }
        boolean sameLog = logs.get(from).equals(logs.get(to));
        boolean adjoins = spans.get(from).adjoins(spans.get(to));
        // A greater uptime in a file that was written earlier is what an earlier run left behind.
        boolean isLater = dated || !isOlder(spans.get(to), spans.get(from));
        boolean idsContinue = adjoins && spans.get(from).hasIds() && spans.get(to).hasIds();
        if (sameLog ? adjoins || isLater : idsContinue) {
          links.add(new Link(from, to, sameLog, adjoins, distance));
        }
      }
    }
    links.sort(LIKELIEST_FIRST);
    return links;
  }

  private static boolean isOlder(FileSpan span, FileSpan other) {
    return span.file().modified().compareTo(other.file().modified()) < 0;
  }
}
