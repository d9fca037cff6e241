package dev.heapql.model.threads;

import dev.heapql.NoteCode;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import java.util.Arrays;
import java.util.Optional;

/** Java 19 to 21 dump neither the stack of an unmounted virtual thread nor its local variables. */
public final class VirtualStacks {
  private VirtualStacks() {}

  /** A doubt if that concerns this dump. Cheap for one in which no virtual thread has a stack. */
  public static Optional<Doubt> doubtIn(Snapshot snapshot) {
    if (snapshot.classes().named("jdk.internal.vm.StackChunk").stream()
        .allMatch(type -> snapshot.objects().count(type) == 0)) {
      return Optional.empty();
    }
    Threads threads = Threads.of(snapshot);
    long omitted =
        Arrays.stream(threads.all())
            .filter(thread -> threads.isVirtual(thread) && !threads.hasRecordedLocals(thread))
            .count();
    return omitted == 0
        ? Optional.empty()
        : Optional.of(
            new Doubt(
                NoteCode.MISSING_LOCALS,
                "the JVM left out the local variables of "
                    + Amounts.count(omitted, "virtual thread", "virtual threads")
                    + ", so objects that only they hold count as garbage",
                "Take the dump on a later Java, such as 25, or look among the unreachable objects."));
  }
}
