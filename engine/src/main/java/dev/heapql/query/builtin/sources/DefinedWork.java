package dev.heapql.query.builtin.sources;

import dev.heapql.analysis.findings.ThreadWork;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.context.Context;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the rules of servers and drivers say of a thread. The view without secrets has none of it.
 */
final class DefinedWork implements ThreadWork {
  /** A generated SQL statement may be pages long. */
  private static final int LONGEST = 200;

  private final Context context;
  private final DefinedProperty request;
  private final DefinedProperty sql;
  private final DefinedProperty handler;

  DefinedWork(Arguments arguments) {
    this.context = arguments.context();
    this.request = arguments.definedForColumn(DefinedProperty.REQUEST);
    this.sql = arguments.definedForColumn(DefinedProperty.SQL);
    this.handler = arguments.definedForColumn("request_handler");
  }

  @Override
  public String describe(int thread) {
    return Stream.of(read(request, thread), read(sql, thread))
        .filter(Objects::nonNull)
        .map(text -> text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text)
        .map(text -> text.replaceAll("\\s+", " "))
        .collect(Collectors.joining("; "));
  }

  @Override
  public @Nullable String handlerOf(int thread) {
    return read(handler, thread);
  }

  private @Nullable String read(DefinedProperty property, int thread) {
    return context.snapshot().lacksSecrets()
        ? null
        : context.values().text(property.reader().apply(thread));
  }
}
