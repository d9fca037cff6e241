package dev.heapql.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.TextOutput;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Carries the SDK's session over two streams, a JSON-RPC message to a line. The SDK's own transport
 * cannot tell its program that the input has ended. This one also answers a line that is no
 * message, and stops a call that the client cancels.
 */
final class StdioTransport implements McpServerTransportProvider {
  /** How long requests may go on after the input has ended, as it does at once in a pipeline. */
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

  private static final String PARSE_ERROR =
      """
      {"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"not a JSON-RPC message"}}""";

  private final McpJsonMapper json;
  private final TextOutput out;

  /** By their ids. */
  private final Map<Object, CompletableFuture<?>> unanswered = new ConcurrentHashMap<>();

  private @Nullable McpServerSession session;

  StdioTransport(McpJsonMapper json, TextOutput out) {
    this.json = json;
    this.out = out;
  }

  /** Handles messages until the input ends. */
  void serve(InputStream in) {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    try {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.isBlank()) {
          receive(line);
        }
      }
    } catch (IOException e) {
      throw Failure.cannot("read standard input", e);
    }
    CompletableFuture.allOf(unanswered.values().toArray(CompletableFuture<?>[]::new))
        .exceptionally(failure -> null)
        .completeOnTimeout(null, TIME_TO_FINISH.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private void receive(String line) {
    JSONRPCMessage message;
    try {
      message = McpSchema.deserializeJsonRpcMessage(json, line);
    } catch (IOException | RuntimeException e) {
      send(PARSE_ERROR);
      return;
    }
    if (message instanceof JSONRPCNotification notification
        && notification.method().equals("notifications/cancelled")) {
      cancel(notification);
      return;
    }
    CompletableFuture<?> handled = requireNonNull(session).handle(message).toFuture();
    if (message instanceof JSONRPCRequest request) {
      unanswered.values().removeIf(CompletableFuture::isDone);
      unanswered.put(request.id(), handled);
    }
  }

  /** Reactor then interrupts the thread that waits for the tool. */
  private void cancel(JSONRPCNotification notification) {
    Object id = notification.params() instanceof Map<?, ?> params ? params.get("requestId") : null;
    CompletableFuture<?> request = id == null ? null : unanswered.remove(id);
    if (request != null) {
      request.cancel(/* mayInterruptIfRunning= */ true);
    }
  }

  private synchronized void send(String line) {
    out.println(line);
    out.flush();
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(new Outbound());
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return requireNonNull(session).sendNotification(method, params);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.fromRunnable(() -> unanswered.values().forEach(request -> request.cancel(true)));
  }

  /** What the session writes to. */
  private final class Outbound implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.fromRunnable(() -> send(encode(message)));
    }

    private String encode(JSONRPCMessage message) {
      try {
        return json.writeValueAsString(message);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return json.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
