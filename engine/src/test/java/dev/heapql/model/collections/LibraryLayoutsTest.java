package dev.heapql.model.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.heapql.grammar.Statement;
import dev.heapql.grammar.Syntax;
import org.junit.jupiter.api.Test;

/** The built-in rules are parsed late, and only in part. Here each is parsed as a user's is. */
class LibraryLayoutsTest {
  @Test
  void everyRuleIsOneThatAUserCouldWrite() {
    assertThat(LibraryLayouts.all()).hasSizeGreaterThan(200);
    for (LayoutRule builtIn : LibraryLayouts.all()) {
      assertThatCode(() -> assertParsesAlike(builtIn)).as("%s", builtIn).doesNotThrowAnyException();
    }
  }

  private static void assertParsesAlike(LayoutRule builtIn) {
    LayoutRule parsed =
        LayoutRule.of((Statement.DefineProperty) Syntax.parse(builtIn.toString()).get(0));
    assertThat(parsed.role).isEqualTo(builtIn.role);
    assertThat(parsed.owner).hasToString(builtIn.owner.toString());
  }
}
