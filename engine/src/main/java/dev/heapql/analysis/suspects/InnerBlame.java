package dev.heapql.analysis.suspects;

import dev.heapql.analysis.blame.Tally;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.threads.Waits;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The application's part in a suspect that only a library holds: it has registered a listener,
 * scheduled a task or started a thread, and never taken that back.
 *
 * @param name the field, class or call to look at
 * @param sentence what to say of it
 */
public record InnerBlame(String name, String sentence) {
  private static final int THREADS_TO_SAMPLE = 200;
  private static final int LEAST_INSTANCES = 100;

  /**
   * @param byClass the classes of the component, the largest first
   * @param sample some of its objects, each for an equal share of its bytes
   */
  static Optional<InnerBlame> of(
      DominatorComponent component, List<Tally> byClass, int[] sample, Snapshot snapshot) {
    Optional<InnerBlame> ofThreads =
        component.type.isA("java.lang.Thread") && component.members.count() > 1
            ? ofCommonestCall(component, snapshot)
            : Optional.empty();
    return ofThreads.or(() -> ofField(sample, snapshot)).or(() -> ofClass(byClass, snapshot));
  }

  private static Optional<InnerBlame> ofCommonestCall(DominatorComponent group, Snapshot snapshot) {
    Threads threads = Threads.of(snapshot);
    Map<String, List<Integer>> byPlace = new LinkedHashMap<>();
    int[] sample = group.memberIds().limit(THREADS_TO_SAMPLE).toArray();
    for (int thread : sample) {
      Threads.Call call = threads.applicationCall(thread);
      if (call != null) {
        byPlace.computeIfAbsent(call.place(), absent -> new ArrayList<>()).add(thread);
      }
    }
    return byPlace.entrySet().stream()
        .filter(place -> 2 * place.getValue().size() > sample.length)
        .findFirst()
        .map(
            place ->
                new InnerBlame(
                    place.getKey(),
                    "Most are in "
                        + place.getKey()
                        + waitOf(place.getValue().get(0), snapshot)
                        + ". "));
  }

  private static String waitOf(int thread, Snapshot snapshot) {
    int awaited = Waits.of(snapshot).awaited(thread).id();
    return awaited == HeapObjects.NONE
        ? ""
        : ", waiting for a " + snapshot.objects().classOf(awaited).simpleName();
  }

  /** The holder of most of the bytes, if that is the application's or a ThreadLocal. */
  private static Optional<InnerBlame> ofField(int[] sample, Snapshot snapshot) {
    Map<Holder, Long> counts =
        Arrays.stream(sample)
            .mapToObj(Holders.of(snapshot)::of)
            .filter(holder -> holder != null && !holder.isRoot())
            .filter(holder -> holder.isApplication() || holder.kind() == Holder.Kind.THREAD_LOCAL)
            .collect(Collectors.groupingBy(holder -> holder, Collectors.counting()));
    return counts.entrySet().stream()
        .filter(count -> 2 * count.getValue() > sample.length)
        .map(Map.Entry::getKey)
        .findFirst()
        .map(holder -> new InnerBlame(holder.name(), sentenceOn(holder)));
  }

  private static String sentenceOn(Holder holder) {
    return holder.kind() == Holder.Kind.THREAD_LOCAL
        ? "Most of it is in the ThreadLocal " + holder.name() + ", which each task must clear. "
        : "Most of it is in "
            + holder.name()
            + ", whose objects a library was given and still keeps. ";
  }

  private static Optional<InnerBlame> ofClass(List<Tally> byClass, Snapshot snapshot) {
    ApplicationCode application = ApplicationCode.of(snapshot);
    return byClass.stream()
        .filter(tally -> tally.count() >= LEAST_INSTANCES)
        .map(tally -> snapshot.objects().classOf(tally.example()))
        .filter(application::contains)
        .map(HeapClass::name)
        .findFirst()
        .map(name -> new InnerBlame(name, ""));
  }
}
