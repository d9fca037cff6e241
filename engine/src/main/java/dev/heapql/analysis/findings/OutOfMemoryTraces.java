package dev.heapql.analysis.findings;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.Conclusion;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.threads.Threads;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what an OutOfMemoryError has left in a dump. */
final class OutOfMemoryTraces {
  /** The address of an error that was thrown before the dump, its shortage and its place. */
  static final Conclusion THROWN_EARLIER =
      new Conclusion("out-of-memory", whole -> new OutOfMemoryTraces(whole).describeEarlier());

  private static final Pattern DESCRIPTION =
      Pattern.compile("(\\p{XDigit}{1,16}) (\\w+)(?: (.+))?", Pattern.DOTALL);

  private static final String ERROR = "java.lang.OutOfMemoryError";

  /** HotSpot puts this call on top of the stack of the thread whose error caused the dump. */
  private static final String MARK = ERROR + ".<init>";

  private static final int INNERMOST_CALLS = 4;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Threads threads;

  /**
   * One error.
   *
   * @param thread the one that is throwing it, or NONE if it was thrown before the dump
   * @param error the object, if it was thrown before; or else NONE
   * @param place the application's innermost call, if that is known
   */
  record Thrown(Shortage shortage, int thread, int error, @Nullable String place) {}

  /** It reads messages and traces, and gives only what they say of the code. */
  OutOfMemoryTraces(Snapshot snapshot) {
    this.snapshot = snapshot.withSecrets();
    this.objects = this.snapshot.objects();
    this.threads = Threads.of(this.snapshot);
  }

  /** The error that caused the dump, or else one that was thrown earlier. */
  Optional<Thrown> find() {
    return Arrays.stream(threads.all())
        .filter(thread -> threads.innermostMethods(thread, 1).contains(MARK))
        .mapToObj(this::beingThrown)
        .findFirst()
        .or(this::thrownEarlier);
  }

  /** The error does not exist yet, so only the calls tell which memory was wanted. */
  private Thrown beingThrown(int thread) {
    boolean definesClass =
        threads.innermostMethods(thread, INNERMOST_CALLS).stream()
            .anyMatch(method -> method.matches(".*\\.define(Anonymous|Hidden)?Class\\d?"));
    Threads.Call call = threads.applicationCall(thread);
    return new Thrown(
        definesClass ? Shortage.METASPACE : Shortage.HEAP,
        thread,
        NONE,
        call == null ? null : call.place());
  }

  private Optional<Thrown> thrownEarlier() {
    Matcher parts = DESCRIPTION.matcher(THROWN_EARLIER.in(snapshot));
    int error =
        parts.matches() ? objects.idOf(HexFormat.fromHexDigitsToLong(parts.group(1))) : NONE;
    return Arrays.stream(Shortage.values())
        .filter(shortage -> error != NONE && shortage.name().equals(parts.group(2)))
        .map(shortage -> new Thrown(shortage, NONE, error, parts.group(3)))
        .findFirst();
  }

  /** Empty if there is none. */
  private String describeEarlier() {
    return Arrays.stream(objects.instancesOf(ERROR))
        .filter(this::wasThrown)
        .mapToObj(error -> shortageOf(error).map(lacked -> describe(error, lacked)))
        .flatMap(Optional::stream)
        .findFirst()
        .orElse("");
  }

  private String describe(int error, Shortage shortage) {
    String place = placeOf(error);
    return Long.toHexString(objects.address(error))
        + " "
        + shortage
        + (place == null ? "" : " " + place);
  }

  /** The VM keeps some errors ready, with their messages but with no calls. */
  private boolean wasThrown(int error) {
    return objects.field("depth").number(error, 0) > 0 || !traceOf(error).isEmpty();
  }

  /** Libraries keep errors ready too, and those have no message of the VM's. */
  private Optional<Shortage> shortageOf(int error) {
    return Optional.ofNullable(text(error, "detailMessage")).flatMap(Shortage::ofMessage);
  }

  /** A trace can be read only once the program has asked for it, as it does to log it. */
  private @Nullable String placeOf(int error) {
    ApplicationCode application = ApplicationCode.of(snapshot);
    for (int call : traceOf(error)) {
      String className = text(call, "declaringClass");
      if (className != null && application.containsClassNamed(className)) {
        return "%s.%s(%s:%d)"
            .formatted(
                className,
                text(call, "methodName"),
                text(call, "fileName"),
                objects.field("lineNumber").number(call, 0));
      }
    }
    return null;
  }

  private List<Integer> traceOf(int error) {
    int trace = objects.field("stackTrace").reference(error);
    return trace == NONE || !objects.classOf(trace).name().equals("java.lang.StackTraceElement[]")
        ? List.of()
        : IntStream.range(0, objects.length(trace))
            .map(index -> objects.referenceAt(trace, index))
            .filter(call -> call != NONE)
            .boxed()
            .toList();
  }

  private @Nullable String text(int id, String field) {
    return snapshot.texts().text(objects.field(field).reference(id));
  }
}
