package dev.heapql.cli.completion;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ClassNameCompleterTest {
  @Test
  void qualifiesAClassWhoseSimpleNameIsShared() {
    ClassNameCompleter classes =
        new ClassNameCompleter(new TreeMap<>(Map.of("a.Node", 2L, "b.Node", 1L, "c.Nodes", 1L)));

    assertThat(classes.bySimpleName("Nod"))
        .map(Completions.Choice::text)
        .containsExactly("a.Node", "b.Node", "Nodes");
  }
}
