package dev.heapql.analysis.duplicates;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.Texts;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Parallel;

/**
 * The texts of all Strings, dictionary-encoded: Strings with equal texts have one code. So they can
 * be grouped without the three scattered reads that it takes to get at their characters.
 *
 * <pre>
 * texts.strings  long[stringWords]    bit i % 64 of word i / 64 is set if object i is a String
 * texts.ranks    int[stringWords]     the number of Strings before each of those words
 * texts.codes    packed[strings]      by rank: from 0 in order of first use, or -1 for no text
 * </pre>
 */
public final class TextDictionary {
  private static final String STAGE = "texts";

  private final LongColumn strings;
  private final IntColumn ranks;
  private final PackedColumn codes;

  private TextDictionary(Snapshot snapshot) {
    Stage stage = snapshot.derivedStage(STAGE, "", writer -> write(snapshot.withSecrets(), writer));
    this.strings = stage.longs("strings");
    this.ranks = stage.ints("ranks");
    this.codes = stage.packed("codes");
  }

  /** Its codes tell which texts are equal, which a view without secrets must not show. */
  public static TextDictionary of(Snapshot snapshot) {
    return snapshot.part(TextDictionary.class, TextDictionary::new);
  }

  public static boolean isBuilt(Snapshot snapshot) {
    return snapshot.hasDerivedStage(STAGE, "");
  }

  /** The code of each of some Strings. {@link HeapObjects#NONE} is both no String and no text. */
  public int[] codesOf(int[] ids) {
    int[] found = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      found[i] = ids[i] == HeapObjects.NONE ? HeapObjects.NONE : codes.getInt(rankOf(ids[i]));
    }
    return found;
  }

  private int rankOf(int string) {
    int word = string / Long.SIZE;
    long earlier = strings.get(word) & ((1L << string) - 1);
    return ranks.get(word) + Long.bitCount(earlier);
  }

  private static void write(Snapshot snapshot, StageWriter stage) {
    try (Scratch scratch = snapshot.store().scratch()) {
      ContentMatcher matcher = new ContentMatcher(snapshot, id -> true, scratch);
      matcher.matchStrings();
      Encoder encoder = new Encoder(snapshot, matcher, stage, scratch);
      Parallel.sequentially(snapshot.objects().count(), encoder::encode);
      stage.pack("codes", encoder.codes.length(), encoder.codes::copyTo);
    }
  }

  /** Numbers the texts in the order of the objects, as the matcher's groups depend on threads. */
  private static final class Encoder {
    private final HeapObjects objects;
    private final Texts texts;
    private final ContentMatcher matcher;
    private final LongColumn strings;
    private final IntColumn ranks;
    private final IntColumn codes;
    private final boolean areSomeWithoutText;

    /** By group: its code plus one, or 0 until its first member has come. */
    private final IntColumn codesOfGroups;

    private int rank;
    private int nextCode;

    Encoder(Snapshot snapshot, ContentMatcher matcher, StageWriter stage, Scratch scratch) {
      this.objects = snapshot.objects();
      this.texts = snapshot.texts();
      this.matcher = matcher;
      int words = Math.toIntExact((objects.count() + Long.SIZE - 1L) / Long.SIZE);
      this.strings = stage.longs("strings", words);
      this.ranks = stage.ints("ranks", words);
      this.codes = scratch.ints(matcher.stringCount());
      this.areSomeWithoutText = matcher.withoutContent() > 0;
      this.codesOfGroups = scratch.ints(matcher.groupCount());
    }

    void encode(int from, int to) {
      for (int id = from; id < to; id++) {
        int word = id / Long.SIZE;
        if (id % Long.SIZE == 0) {
          ranks.set(word, rank);
        }
        if (matcher.isString(id)) {
          strings.set(word, strings.get(word) | (1L << id));
          codes.set(rank++, codeOf(id));
        }
      }
    }

    private int codeOf(int string) {
      if (areSomeWithoutText && texts.text(string, 0) == null) {
        return HeapObjects.NONE;
      }
      int group = matcher.groupOf(string);
      if (group < 0) {
        return nextCode++;
      }
      if (codesOfGroups.get(group) == 0) {
        codesOfGroups.set(group, ++nextCode);
      }
      return codesOfGroups.get(group) - 1;
    }
  }
}
