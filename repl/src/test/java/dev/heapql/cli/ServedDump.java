package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A run of {@code heapql serve} within this process. */
final class ServedDump implements AutoCloseable {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Thread command;
  final URI root;

  ServedDump(String... arguments) {
    CompletableFuture<String> announced = new CompletableFuture<>();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            if (size() > 0) {
              announced.complete(toString(UTF_8).strip());
            }
          }
        };
    List<String> all = Stream.concat(Stream.of("serve"), Stream.of(arguments)).toList();
    command =
        new Thread(
            () -> {
              Main.run(all, InputStream.nullInputStream(), out, err);
              announced.completeExceptionally(new AssertionError(err.toString(UTF_8)));
            });
    command.start();
    root = URI.create(announced.join());
  }

  static String queryLink(String query) {
    return "query?q=" + URLEncoder.encode(query, UTF_8);
  }

  HttpResponse<String> get(String link) {
    return http.sendAsync(
            HttpRequest.newBuilder(root.resolve(link)).build(),
            HttpResponse.BodyHandlers.ofString())
        .join();
  }

  /** The markup of a page's sections. */
  String page(String link) {
    HttpResponse<String> response = get(link);
    assertThat(response.statusCode()).as(link + " gave " + response.body()).isEqualTo(200);
    return response.body().substring(response.body().indexOf("</script>"));
  }

  String ask(String query) {
    return page(queryLink(query));
  }

  @Override
  public void close() {
    command.interrupt();
    try {
      command.join();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
