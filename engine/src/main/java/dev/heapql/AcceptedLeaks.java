package dev.heapql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.heapql.android.accepted.AcceptedFile;
import dev.heapql.android.accepted.LeakSignature;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Brings a file of {@linkplain HeapOptions#withAcceptedLeaks accepted leaks} up to date with one or
 * more dumps. One thread uses it.
 *
 * <pre>{@code
 * AcceptedLeaks accepted = AcceptedLeaks.update(file);
 * accepted.add(heap);
 * accepted.write().gone().forEach(System.out::println);
 * }</pre>
 */
public final class AcceptedLeaks {
  private static final String CAUSES =
      "select signature, accepted_as from signatures() where leaks > 0";

  private final Path file;
  private final Set<LeakSignature> found = new HashSet<>();
  private int begun;
  private int finished;

  /**
   * What a {@link #write} did, as sorted signatures.
   *
   * @param added those that were not accepted before
   * @param gone those that no dump had, and whose lines are now comments
   * @param kept those that were accepted before, and still are
   */
  public record Changes(List<String> added, List<String> gone, List<String> kept) {}

  private AcceptedLeaks(Path file) {
    this.file = file;
  }

  /**
   * Begins an update. The file need not exist.
   *
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if it cannot be written, or if it
   *     exists and is not a file of accepted leaks
   */
  public static AcceptedLeaks update(Path file) {
    AcceptedLeaks update = new AcceptedLeaks(file);
    update.current();
    update.output().prepare();
    return update;
  }

  /**
   * Takes in every cause of every leak in a dump, by the session's definitions. Open the heap
   * {@linkplain HeapOptions#withAcceptedLeaks with the file} if that exists, so that an entry is
   * still recognized after R8 has merged its class.
   *
   * @throws HeapQlException of kind {@code UNREADABLE_INPUT} if the dump is damaged, or its leaks
   *     rest on a doubt. The file can then no longer be written
   */
  public void add(Session session) {
    add(session.prepare(CAUSES));
  }

  /** The same, with a way to stop it. */
  public void add(Session session, Cancellation cancellation) {
    add(session.prepare(CAUSES).with(cancellation));
  }

  /**
   * Writes the file, atomically, unless it is up to date. New signatures are added at the end, and
   * those that no dump had are commented out. All else stays as it is.
   *
   * @throws HeapQlException if no dump was added, if adding one failed, or if the file cannot be
   *     written
   */
  public Changes write() {
    if (finished == 0 || finished < begun) {
      throw Failures.wrongCall(
          ErrorCode.INVALID_CALL,
          file + " is written only once some dumps have been added, and none has failed",
          "");
    }
    // Reading the dumps may have taken minutes, in which someone may have edited the file.
    AcceptedFile current = current();
    Set<LeakSignature> before = current.entries();
    Changes changes =
        new Changes(
            texts(found.stream().filter(signature -> !before.contains(signature)).toList()),
            texts(before.stream().filter(signature -> !found.contains(signature)).toList()),
            texts(before.stream().filter(found::contains).toList()));
    if (!before.equals(found) || !Files.exists(file)) {
      output().write(out -> out.write(current.textAccepting(found).getBytes(UTF_8)));
    }
    return changes;
  }

  private void add(Query query) {
    begun++;
    Result causes = query.run();
    for (Row cause : causes) {
      String text =
          requireNonNullElse(
              cause.getString("accepted_as"), requireNonNull(cause.getString("signature")));
      found.add(LeakSignature.parse(text).orElseThrow());
    }
    if (!causes.doubts().isEmpty()) {
      throw undecided(causes.doubts());
    }
    finished++;
  }

  private static HeapQlException undecided(List<Result.Doubt> doubts) {
    boolean isDamaged = doubts.stream().anyMatch(doubt -> doubt.code() == NoteCode.PARTIAL_DUMP);
    return new HeapQlException(
        HeapQlException.Kind.UNREADABLE_INPUT,
        isDamaged ? ErrorCode.DAMAGED_DUMP : ErrorCode.DOUBTFUL_LEAKS,
        "the dump cannot tell which leaks to accept",
        null,
        doubts.stream().map(doubt -> "doubt: " + doubt).collect(joining("\n")),
        null);
  }

  private AcceptedFile current() {
    return Failures.translated(
        () -> Files.notExists(file) ? AcceptedFile.empty(file) : AcceptedFile.read(file));
  }

  /** What is there has just been read, and is a file of accepted leaks. */
  private OutputFile output() {
    return OutputFile.at(file).replacing(beginning -> true);
  }

  private static List<String> texts(Collection<LeakSignature> signatures) {
    return signatures.stream().map(LeakSignature::toString).sorted().toList();
  }
}
