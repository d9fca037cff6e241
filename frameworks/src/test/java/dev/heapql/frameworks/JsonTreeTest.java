package dev.heapql.frameworks;

import static dev.heapql.frameworks.Answers.certain;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.json.ParsedTree;
import dev.heapql.Heap;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonTreeTest {
  @Test
  void jacksonsTreeReadsBackAsTheJsonThatItWasParsedFrom(@TempDir Path folder) throws IOException {
    String json = "{\"none\":null,\"word\":\"null\",\"list\":[1,2.5,true,null],\"empty\":{}}";
    Program program =
        Program.of(ParsedTree.class)
            .with("com.fasterxml.jackson.core:jackson-databind:2.19.2")
            .arguments(json);

    try (Heap heap = program.open(folder)) {
      assertThat(certain(heap, "select json(ParsedTree.tree)")).containsExactly(json);
    }
  }
}
