package dev.heapql.cli;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;

/** A web server that keeps every upload for an audit, and dumps itself in the middle of one. */
public final class AuditedServer {
  private static final int UPLOADS = 200;
  private static Path dump;

  record Upload(String path, Object body) {}

  static final class AuditTrail {
    final List<Upload> uploads = new ArrayList<>();
  }

  private final AuditTrail audit = new AuditTrail();
  private final String file;

  private AuditedServer(String file) {
    this.file = file;
  }

  public static void main(String[] arguments) throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(
        Executors.newSingleThreadExecutor(work -> new Thread(work, "upload-worker")));
    server.createContext("/", new AuditedServer(arguments[0])::receive);
    server.start();
    HttpClient client = HttpClient.newHttpClient();
    for (int i = 1; i <= UPLOADS; i++) {
      URI uri = URI.create("http://localhost:" + server.getAddress().getPort() + "/files/" + i);
      HttpRequest request =
          HttpRequest.newBuilder(uri)
              .POST(HttpRequest.BodyPublishers.ofByteArray(new byte[100_000 + i]))
              .build();
      client.send(request, HttpResponse.BodyHandlers.discarding());
    }
    System.exit(0);
  }

  private void receive(HttpExchange exchange) throws IOException {
    Upload upload =
        new Upload(exchange.getRequestURI().getPath(), exchange.getRequestBody().readAllBytes());
    audit.uploads.add(upload);
    try {
      if (audit.uploads.size() == 1) {
        Files.deleteIfExists(Path.of(earlier(file)));
        dumpTo(earlier(file));
      } else if (audit.uploads.size() == UPLOADS) {
        dumpTo(file);
      }
    } finally {
      Reference.reachabilityFence(upload);
    }
    exchange.sendResponseHeaders(204, -1);
    exchange.close();
  }

  private static void dumpTo(String file) throws IOException {
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(file, true);
  }

  /** The dump that was taken at the first upload. */
  static String earlier(String dump) {
    return dump.replace(".hprof", "-earlier.hprof");
  }

  static synchronized String dump() throws IOException {
    if (dump == null) {
      dump = SelfDumps.of(AuditedServer.class, "audited.hprof");
    }
    return dump.toString();
  }
}
