package dev.heapql.cli.explorer;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.IndexProgress;
import dev.heapql.cli.run.Indexer;
import dev.heapql.cli.text.Safe;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The web server of one dump. */
public final class Explorer implements AutoCloseable {
  private static final String HTML = "text/html; charset=utf-8";
  private static final byte[] LOOPBACK = {127, 0, 0, 1};

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool(Explorer::daemon);
  private final Admission admission = new Admission();
  private final IndexProgress progress;
  private final PageFrame frame;
  private final SectionCache sections;
  private final Indexer indexer;
  private final DataEndpoints data;

  /**
   * Starts to serve, and to build the index.
   *
   * @param progress the heap's listener
   * @param port 0 for any that is free
   * @param timeout for the queries of one section. Zero is no limit
   */
  public Explorer(Dump dump, IndexProgress progress, int port, Duration timeout)
      throws IOException {
    // Else each piece of a page waits 40 ms for the browser to acknowledge the one before.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    this.server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(LOOPBACK), port), 0);
    this.progress = progress;
    this.frame = new PageFrame(dump.name());
    this.sections = new SectionCache(dump.heap(), timeout, threads);
    this.indexer = new Indexer(dump.heap());
    this.data = new DataEndpoints(dump.heap(), indexer, timeout);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
    threads.execute(new Preloader(dump.heap(), indexer, sections));
  }

  public int port() {
    return server.getAddress().getPort();
  }

  /** The address of the first page, with the token. */
  public String url() {
    return "http://127.0.0.1:" + port() + admission.root();
  }

  @Override
  public void close() {
    indexer.stop();
    server.stop(0);
    threads.shutdownNow();
  }

  /**
   * The exchange is closed only if all went well. Otherwise the server drops the connection, so
   * that no browser takes half a download for a whole one.
   */
  private void handle(HttpExchange exchange) throws IOException {
    Reply reply = new Reply(exchange);
    Optional<Url> url = admission.admit(exchange);
    if (exchange.getRequestURI().toString().equals("/favicon.ico")) {
      reply.sendNothing();
    } else if (url.isEmpty()) {
      reply.refuse(
          HttpURLConnection.HTTP_FORBIDDEN,
          "Open the whole address that heapql serve printed. Each run has a new one.");
    } else if (!exchange.getRequestMethod().equals("GET")) {
      reply.refuse(HttpURLConnection.HTTP_BAD_METHOD, "The explorer takes only GET.");
    } else {
      answer(url.get(), reply);
    }
    exchange.close();
  }

  private void answer(Url url, Reply reply) throws IOException {
    try {
      switch (url.view()) {
        case "complete" -> data.complete(url, reply);
        case "picture" -> data.picture(url, reply);
        case "export" -> data.export(url, reply);
        default -> page(url, reply);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the explorer has been closed", e);
    } catch (RuntimeException e) {
      if (reply.hasStarted()) {
        throw e;
      }
      reply.refuse(HttpURLConnection.HTTP_BAD_REQUEST, Safe.lines(Failure.of(e).getMessage()));
    }
  }

  private void page(Url url, Reply reply) throws IOException, InterruptedException {
    Optional<PagePlan> plan = SiteMap.planOf(url);
    if (plan.isPresent()) {
      new PageStream(plan.get(), sections, progress, reply.start(HTML)).write(frame);
    } else {
      reply.refuse(HttpURLConnection.HTTP_NOT_FOUND, "The explorer has no such view.");
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "heapql-explorer");
    thread.setDaemon(true);
    return thread;
  }
}
