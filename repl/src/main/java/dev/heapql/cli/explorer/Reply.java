package dev.heapql.cli.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.Map;

/** The answer to one request. */
final class Reply {
  /** Nothing of a heap may reach the disk's cache, another site or a frame. */
  private static final Map<String, String> PRECAUTIONS =
      Map.of(
          "Cache-Control", "no-store",
          "Referrer-Policy", "no-referrer",
          "X-Content-Type-Options", "nosniff",
          "X-Frame-Options", "DENY",
          "Cross-Origin-Resource-Policy", "same-origin");

  private static final long UNKNOWN_LENGTH = 0;
  private static final long NO_BODY = -1;

  private final HttpExchange exchange;

  Reply(HttpExchange exchange) {
    this.exchange = exchange;
    PRECAUTIONS.forEach(exchange.getResponseHeaders()::set);
  }

  boolean hasStarted() {
    return exchange.getResponseCode() > 0;
  }

  /** Starts a successful reply, whose body the caller writes. */
  OutputStream start(String contentType) throws IOException {
    return start(HttpURLConnection.HTTP_OK, contentType);
  }

  OutputStream start(int status, String contentType) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", contentType);
    exchange.sendResponseHeaders(status, UNKNOWN_LENGTH);
    return exchange.getResponseBody();
  }

  OutputStream startDownload(String fileName) throws IOException {
    exchange
        .getResponseHeaders()
        .set("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
    return start("application/octet-stream");
  }

  void refuse(int status, String message) throws IOException {
    start(status, "text/plain; charset=utf-8").write((message + "\n").getBytes(UTF_8));
  }

  void sendNothing() throws IOException {
    exchange.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, NO_BODY);
  }
}
