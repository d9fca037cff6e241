package dev.heapql.benchmarks.workload;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** A real program's heap: javac, once it has parsed and attributed thousands of sources. */
final class AttributedSources {
  private static final int CLASSES = 4000;
  private static final int METHOD_GROUPS_PER_CLASS = 12;

  private static final String CLASS =
      """
      package generated.part%2$d;

      import java.util.*;

      public class Service%1$d<T extends Comparable<T>> {
        private final Map<String, List<T>> index = new HashMap<>();
        private generated.part%4$d.Service%3$d<String> peer;
      %5$s
      }
      """;

  private static final String METHOD_GROUP =
      """
        /** Counts the values under a key that exceed a floor. */
        public int count%1$d(String key, T floor) {
          int count = 0;
          for (T value : index.get(key)) {
            if (value != null && value.compareTo(floor) > %1$d) {
              count += key.length() * 31 + (count >> 2);
            }
          }
          return peer == null ? count : count + peer.count%1$d(key + "/%1$d", key);
        }

        public String describe%1$d(int[] weights, long limit) {
          StringBuilder text = new StringBuilder("weights %1$d: ");
          for (int i = 0; i < weights.length && text.length() < limit; i++) {
            switch (weights[i] %% 3) {
              case 0: text.append(weights[i]).append(','); break;
              case 1: text.append(Math.max(weights[i], i * 2L)); break;
              default: throw new IllegalStateException("weight " + i + " of " + limit);
            }
          }
          Runnable reset = () -> index.remove(text.toString());
          reset.run();
          return text.toString();
        }
      """;

  final JavacTask task;
  final List<CompilationUnitTree> trees = new ArrayList<>();

  AttributedSources(Scale scale) {
    int classes = scale.of(CLASSES);
    List<Source> sources =
        IntStream.range(0, classes).mapToObj(number -> new Source(number, classes)).toList();
    sources.get(classes / 2).attachment = new Needle();
    task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, null, List.of("-proc:none"), null, sources);
    try {
      task.parse().forEach(trees::add);
      task.analyze();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static final class Source extends SimpleJavaFileObject {
    private final int number;
    private final int peer;
    @Nullable Object attachment;

    Source(int number, int classes) {
      super(URI.create("generated:///Service" + number + ".java"), JavaFileObject.Kind.SOURCE);
      this.number = number;
      this.peer = (number * 7 + 1) % classes;
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
      String methods =
          IntStream.range(0, METHOD_GROUPS_PER_CLASS)
              .mapToObj(METHOD_GROUP::formatted)
              .collect(Collectors.joining("\n"));
      return CLASS.formatted(number, number / 100, peer, peer / 100, methods);
    }
  }
}
