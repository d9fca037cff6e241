package dev.heapql.cli.explorer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.heapql.BitmapImage;
import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.cli.completion.Completions;
import dev.heapql.cli.completion.QueryCompleter;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.format.ResultOutput;
import dev.heapql.cli.format.RowWriter;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Indexer;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.TextOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** What the explorer serves that is no page: completions, pictures and exports. */
final class DataEndpoints {
  private static final int MOST_CHOICES = 50;

  private final Heap heap;
  private final Indexer indexer;
  private final Duration timeout;

  DataEndpoints(Heap heap, Indexer indexer, Duration timeout) {
    this.heap = heap;
    this.indexer = indexer;
    this.timeout = timeout;
  }

  /** As {@code {"start": 7, "choices": [{"text": …, "label": …, "remark": …}]}}. */
  void complete(Url url, Reply reply) throws IOException {
    String text = url.text(Url.QUERY);
    int cursor = Math.max(0, Math.min(text.length(), url.number("cursor", text.length())));
    Completions found =
        new QueryCompleter(heap, indexer.instanceCounts(), Set.of()).complete(text, cursor);
    try (JsonGenerator json = new JsonFactory().createGenerator(reply.start("application/json"))) {
      json.writeStartObject();
      json.writeNumberField("start", found.start());
      json.writeArrayFieldStart("choices");
      for (Completions.Choice choice : found.choices().stream().limit(MOST_CHOICES).toList()) {
        json.writeStartObject();
        json.writeStringField("text", choice.text() + (choice.endsWord() ? " " : ""));
        json.writeStringField("label", choice.label());
        json.writeStringField("remark", choice.remark());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  void picture(Url url, Reply reply) throws IOException {
    Optional<BitmapImage> image = heap.object(url.address()).flatMap(BitmapImage::of);
    if (image.isEmpty()) {
      reply.sendNothing();
      return;
    }
    String name = image.get().fileName();
    reply.start("image/" + name.substring(name.lastIndexOf('.') + 1)).write(image.get().bytes());
  }

  void export(Url url, Reply reply) {
    Format format =
        Format.named(url.text("format"))
            .orElseThrow(() -> Failure.usage("there is no such format"));
    Deadline deadline = new Deadline(timeout);
    try {
      Result result = deadline.run(heap.newSession(), url.text(Url.QUERY));
      if (!format.accepts(result.columns())) {
        throw Failure.usage("these rows cannot be written as " + format);
      }
      new Download(result, format, reply).write();
    } catch (HeapQlException e) {
      throw deadline.explain(e);
    } finally {
      deadline.cancel();
    }
  }

  /** It starts with the first rows, so that an error before them is a message and no file. */
  private static final class Download {
    private final Result result;
    private final Format format;
    private final Reply reply;
    private Runnable finish = () -> {};

    Download(Result result, Format format, Reply reply) {
      this.result = result;
      this.format = format;
      this.reply = reply;
    }

    void write() {
      new ResultOutput(result, format).writeTo(this::open, () -> {});
      finish.run();
    }

    private RowWriter open() {
      try {
        TextOutput out =
            new TextOutput(
                reply.startDownload("heapql." + (format == Format.MARKDOWN ? "md" : format)));
        RowWriter writer = format.open(result.columns(), out, Screen.NONE);
        finish =
            () -> {
              writer.finish();
              out.flush();
            };
        return writer;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
