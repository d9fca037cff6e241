package dev.heapql;

import dev.heapql.grammar.Span;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One place in a query that calls an extension: values and failures cross over here. */
final class ExtensionCall {
  private static final Set<String> FILE_PARAMETERS = Set.of("file", "files");

  private final Signature signature;
  private final Arguments arguments;
  private final Context context;
  private final Span span;

  /** On the dump that the call reads. The query takes on its notes and doubts. */
  final OpenSession session;

  ExtensionCall(Signature signature, Arguments arguments, OpenHeap heap) {
    this.signature = signature;
    this.arguments = arguments;
    this.context = arguments.context();
    this.span = arguments.span();
    this.session = heap.asSeenBy(context).newSession(context.notes()::inherit);
    context.notes().inherit(session.interpreter.readerNotes());
    if (!signature.isParallel) {
      context.keepToOneThread();
    }
  }

  /** The arguments, each checked against its parameter. */
  List<Term> arguments() {
    return IntStream.range(0, arguments.count())
        .mapToObj(index -> argument(index, arguments.value(index)))
        .toList();
  }

  Term argument(int index, Term given) {
    Column parameter = signature.parameters.get(index);
    Term argument = DeclaredType.of(parameter.type()).coerce(given, arguments.span(index), context);
    boolean needsCheck =
        FILE_PARAMETERS.contains(parameter.name())
            && context.dataset().readableFiles().isRestricted();
    return needsCheck
        ? Term.function(
            argument.type(), "readable", List.of(argument), values -> requireReadable(values[0]))
        : argument;
  }

  /** Passes on the name of a file, or a list of them, if queries may read it. */
  private @Nullable Object requireReadable(@Nullable Object value) {
    if (value instanceof List<?> names) {
      names.forEach(this::requireReadable);
    } else if (value != null) {
      context.dataset().readableFiles().require(context.values().show(value));
    }
    return value;
  }

  /** The values of the arguments, as the extension reads them. */
  Row row(@Nullable Object... values) {
    @Nullable Object[] withoutSubject = Arrays.copyOf(values, signature.parameters.size() + 1);
    return new ResultRow(signature.parameters, withoutSubject, session, Job.current());
  }

  /** Runs the extension's code, and turns whatever it throws into one error. */
  <T extends @Nullable Object> T guarded(Supplier<T> code) {
    try {
      return code.get();
    } catch (Throwable e) {
      throw Failures.ofFunction(span, e).at(span, signature.name);
    }
  }

  void run(Runnable code) {
    guarded(
        () -> {
          code.run();
          return code;
        });
  }

  /** A value that the extension gave, as the engine's. */
  @Nullable Object result(@Nullable Object given, DeclaredType declared) {
    Object value = guarded(() -> session.toEngine(given));
    return declared.convert(
        value,
        context,
        found -> failure("it gave " + found + ", where it declares " + declared.description()));
  }

  QueryError failure(String problem) {
    return new QueryError(
        ErrorCode.FUNCTION_FAILED, span, signature.name + "() failed: " + problem);
  }
}
