package dev.heapql.model;

import static dev.heapql.model.Snapshots.id;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.classes.ClassNames;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.StringLayout;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Names, fields and text. */
class ValuesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(StringLayout.class)
  void stringsAreReadInEveryLayout(StringLayout layout) {
    DumpBuilder dump =
        (layout.name().startsWith("ART") ? DumpBuilder.art() : DumpBuilder.hotSpot())
            .withStrings(layout);
    Map<String, DumpInstance> strings = new HashMap<>();
    Stream.of("", "plain", "café", "設定 😀", "a\0b", "lone \uD800")
        .forEach(text -> strings.put(text, dump.string(text)));

    Snapshot snapshot = open(dump);

    strings.forEach(
        (text, string) -> {
          assertThat(snapshot.texts().string(id(snapshot, string))).isEqualTo(text);
          assertThat(snapshot.texts().stringLength(id(snapshot, string))).isEqualTo(text.length());
          assertThat(snapshot.texts().text(id(snapshot, string), 2))
              .isEqualTo(text.substring(0, Math.min(2, text.length())));
        });
  }

  @ParameterizedTest
  @CsvSource({
    "[[I, int[][]",
    "[Ljava/util/Map$Entry;, java.util.Map$Entry[]",
    "java.lang.String[], java.lang.String[]",
    "app/Main$$Lambda$7+0x0000000800c01000, app.Main$$Lambda$7",
    "app/Main$$Lambda/0x00007f3c4c001000, app.Main$$Lambda",
    "app/Main$$Lambda$7/1831932724, app.Main$$Lambda$7",
    "[Lapp/Hidden+0x0000000800c01000;, app.Hidden[]"
  })
  void classNamesReadLikeSource(String dumped, String source) {
    assertThat(ClassNames.toSource(dumped)).isEqualTo(source);
  }

  @Test
  void namesAreModifiedUtf8AndShadowedFieldsAreAllThere() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass base = dump.defineClass("café.𝒳", "int 𝓃");
    DumpInstance object = base.subclass("Sub", "float 𝓃").newInstance(0.1f, -2);

    Snapshot snapshot = open(dump);
    int id = id(snapshot, object);

    assertThat(snapshot.objects().classOf(id).fields())
        .extracting(
            field -> field.owner() + "." + field.name() + "=" + snapshot.objects().value(id, field))
        .containsExactly("Sub.𝓃=0.1", "café.𝒳.𝓃=-2");
  }

  @Test
  void threadAndEnumKeepTheirNamesThoughASubclassHasOneToo() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    List<DumpInstance> objects =
        Stream.of("java.lang.Thread", "java.lang.Enum")
            .map(base -> dump.classNamed(base).subclass("Sub", "name").newInstance("own", "REAL"))
            .toList();

    Snapshot snapshot = open(dump);

    assertThat(objects)
        .extracting(object -> snapshot.texts().text(id(snapshot, object)))
        .containsOnly("REAL");
  }

  private Snapshot open(DumpBuilder dump) {
    return Snapshot.openUncached(dump.writeTo(folder.resolve("values.hprof")));
  }
}
