package dev.heapql.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** Reads the options of a load. A wrong one is an {@link IllegalArgumentException}. */
final class SourceOptions {
  private static final String PARAMETER_PREFIX = "param.";
  private static final int DEFAULT_SAMPLE_SIZE = 256;

  private final CaseInsensitiveStringMap options;

  SourceOptions(CaseInsensitiveStringMap options) {
    this.options = options;
  }

  /** Spark passes one path as it is, and several as an array in JSON. */
  List<String> paths() throws IOException {
    List<String> paths = new ArrayList<>();
    if (options.containsKey("path")) {
      paths.add(options.get("path"));
    }
    if (options.containsKey("paths")) {
      paths.addAll(List.of(new ObjectMapper().readValue(options.get("paths"), String[].class)));
    }
    require(!paths.isEmpty(), "give load() a dump, a folder or a glob");
    return paths;
  }

  QuerySpec query(Configuration hadoop) throws IOException {
    String text = options.getOrDefault("query", "");
    require(!text.isBlank(), "the option query is missing; try option(\"query\", \"leaks()\")");
    return new QuerySpec(text, parameters(), rules(hadoop), unreachable(), timeout());
  }

  /** For the dumps that have none of their own. */
  @Nullable URI mapping(Configuration hadoop) throws IOException {
    if (!options.containsKey("mapping")) {
      return null;
    }
    Path file = new Path(options.get("mapping"));
    return file.getFileSystem(hadoop).getFileStatus(file).getPath().toUri();
  }

  int sampleSize() {
    String text = options.getOrDefault("sampleSize", String.valueOf(DEFAULT_SAMPLE_SIZE));
    require(text.matches("[1-9]\\d{0,8}"), "sampleSize is a number from 1 up, not '" + text + "'");
    return Integer.parseInt(text);
  }

  /** Settings for Hadoop, such as {@code fs.s3a.endpoint}, which Spark's file sources take too. */
  Map<String, String> ofFileSystems() {
    Map<String, String> settings = new HashMap<>(options.asCaseSensitiveMap());
    settings.keySet().removeIf(key -> !key.startsWith("fs."));
    return settings;
  }

  private Map<String, Object> parameters() {
    Map<String, Object> parameters = new HashMap<>();
    options
        .asCaseSensitiveMap()
        .forEach(
            (key, text) -> {
              if (key.startsWith(PARAMETER_PREFIX)) {
                parameters.put(
                    key.substring(PARAMETER_PREFIX.length()), OptionLiterals.valueOrText(text));
              }
            });
    return parameters;
  }

  private List<QuerySpec.Rules> rules(Configuration hadoop) throws IOException {
    List<QuerySpec.Rules> rules = new ArrayList<>();
    for (String name : options.getOrDefault("rules", "").split(",", -1)) {
      if (!name.isBlank()) {
        Path file = new Path(name.strip());
        try (InputStream in = file.getFileSystem(hadoop).open(file)) {
          rules.add(new QuerySpec.Rules(file.toString(), new String(in.readAllBytes(), UTF_8)));
        }
      }
    }
    return rules;
  }

  private boolean unreachable() {
    String text = options.getOrDefault("unreachable", "false");
    require(text.matches("(?i)true|false"), "unreachable is true or false, not '" + text + "'");
    return Boolean.parseBoolean(text);
  }

  private @Nullable Duration timeout() {
    String text = options.get("timeout");
    if (text == null) {
      return null;
    }
    Duration timeout = OptionLiterals.duration(text).orElse(Duration.ZERO);
    require(timeout.toMillis() > 0, "timeout is a duration such as 90s, not '" + text + "'");
    return timeout;
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
