package dev.heapql.analysis.redaction;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.analysis.findings.Findings;
import dev.heapql.android.AndroidFacts;
import dev.heapql.model.Conclusion;
import dev.heapql.model.Facts;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Redaction;
import dev.heapql.model.text.RawContent;
import dev.heapql.model.text.Texts;
import dev.heapql.model.trace.ClojureVars;
import dev.heapql.model.values.DumpClock;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The text that the view without secrets shows, in the two forms in which a copy can have it. */
final class KeptTexts {
  /** Those that hold a harmless text and nothing else. Other tools can read these too. */
  final IntSet arrays = new IntOpenHashSet();

  /** What is harmless only in part, or is not in the dump as such. */
  final Map<String, String> conclusions = new HashMap<>();

  private final HeapObjects objects;
  private final Texts texts;
  private final Texts harmless;
  private final RawContent content;

  KeptTexts(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.texts = snapshot.texts();
    this.harmless = snapshot.withoutSecrets().texts();
    this.content = new RawContent(snapshot);

    IntStream.of(objects.instancesOf("java.lang.Enum")).map(texts::nameOf).forEach(this::keep);
    IntStream.of(objects.instancesOf("java.lang.Thread")).forEach(this::keepNameOf);
    IntStream.of(objects.instancesOf("java.lang.reflect.Method"))
        .map(objects.field("name")::reference)
        .forEach(this::keep);
    new ClojureVars(objects).allNames().forEach(this::keep);
    AndroidFacts.stringsOfBuild(objects).forEach(this::keep);
    keep(Facts.stringOfJavaVersion(objects));

    record(ApplicationCode.inferredPackages(snapshot), snapshot);
    record(DumpClock.DEFAULT_ZONE, snapshot);
    Findings.CONCLUSIONS.forEach(conclusion -> record(conclusion, snapshot));
  }

  private void record(Conclusion conclusion, Snapshot snapshot) {
    conclusions.put(conclusion.name(), conclusion.in(snapshot));
  }

  /** A shortened name cannot go into the String, which a request may well refer to too. */
  private void keepNameOf(int thread) {
    String name = harmless.text(thread);
    if (name != null && !(name.equals(texts.text(thread)) && keep(texts.nameOf(thread)))) {
      conclusions.put(Redaction.nameOfThread(objects.address(thread)), name);
    }
  }

  /** Up to Java 6, and on Dalvik, a String may be a part of an array whose rest is a secret. */
  private boolean keep(int text) {
    Job.checkpoint();
    boolean isAlone = text != NONE && content.moveTo(text) && content.fillsArray();
    if (isAlone) {
      arrays.add(content.array());
    }
    return isAlone;
  }
}
