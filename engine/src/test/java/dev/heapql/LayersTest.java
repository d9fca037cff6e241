package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the engine's packages to their order, and its API to its own types. */
class LayersTest {
  /** From the bottom up. A package may use those before it, and those on its own line. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("dev.heapql.work.."),
          List.of("dev.heapql.store..", "dev.heapql.regex.."),
          List.of("dev.heapql.hprof.."),
          List.of("dev.heapql.graph"),
          List.of(
              "dev.heapql.graph.reachability",
              "dev.heapql.graph.dominators",
              "dev.heapql.graph.paths"),
          List.of("dev.heapql.graph.flow"),
          List.of("dev.heapql.model.."),
          List.of("dev.heapql.analysis..", "dev.heapql.android..", "dev.heapql.gclog.."),
          List.of("dev.heapql.query.vector.."),
          List.of("dev.heapql.query.memory.."),
          List.of("dev.heapql.query.rows.."),
          List.of("dev.heapql.query.types..", "dev.heapql.query.context.."),
          List.of("dev.heapql.query.ir.."),
          List.of("dev.heapql.query.optimize.."),
          List.of("dev.heapql.query.exec.."),
          List.of("dev.heapql.query.catalog.."),
          List.of("dev.heapql.query.builtin.."),
          List.of("dev.heapql.query.bind.."),
          List.of("dev.heapql.query"),
          List.of("dev.heapql"),
          List.of("dev.heapql.watch.."));

  /** These enums are part of the API, but belong below all layers, which give codes. */
  private static final DescribedPredicate<JavaClass> CODES =
      JavaClass.Predicates.belongToAnyOf(ErrorCode.class, NoteCode.class);

  private static final JavaClasses ENGINE =
      new ClassFileImporter()
          .importUrl(Heap.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void importsRunOnlyDownward() {
    for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
      ArchRuleDefinition.noClasses()
          .that()
          .resideInAnyPackage(packages(layer, layer + 1))
          .should()
          .dependOnClassesThat(
              JavaClass.Predicates.resideInAnyPackage(packages(layer + 1, LAYERS.size()))
                  .and(DescribedPredicate.not(CODES)))
          .check(ENGINE);
    }
  }

  @Test
  void everyPackageHasALayer() {
    ArchRuleDefinition.classes()
        .should()
        .resideInAnyPackage(packages(0, LAYERS.size()))
        .check(ENGINE);
  }

  @Test
  void theLibraryPrintsNothing() {
    GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(ENGINE);
    GeneralCodingRules.NO_CLASSES_SHOULD_USE_JAVA_UTIL_LOGGING.check(ENGINE);
  }

  @Test
  void onlyLeakTestsAskForACollection() {
    ArchRuleDefinition.noClasses()
        .that()
        .resideOutsideOfPackage("dev.heapql.watch")
        .should()
        .callMethod(System.class, "gc")
        .check(ENGINE);
  }

  @Test
  void theLibraryNeedsNoTerminalOrJavaScript() {
    ArchRuleDefinition.noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.jline..", "org.graalvm..")
        .check(ENGINE);
  }

  @Test
  void theQueryCoreNeedsNoShark() {
    ArchRuleDefinition.noClasses()
        .that()
        .resideInAPackage("dev.heapql.query..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("shark..", "kotlin..")
        .check(ENGINE);
  }

  @Test
  void theApiShowsNoInternalType() {
    Stream<String> shown =
        ENGINE.stream()
            .filter(type -> type.getPackageName().equals("dev.heapql"))
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream())
            .map(JavaClass::getPackageName);

    assertThat(shown).contains("dev.heapql").noneMatch(name -> name.startsWith("dev.heapql."));
  }

  private static String[] packages(int from, int to) {
    return LAYERS.subList(from, to).stream().flatMap(List::stream).toArray(String[]::new);
  }
}
