package dev.heapql.frameworks;

import static dev.heapql.frameworks.Answers.certain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The first finding names what was planted in the application. */
class IncidentsTest {
  private static final String PROMPT = "heapql> ";
  private static final String KINDS =
      "select severity, kind, bytes, object.@address from findings()";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "HEALTHY_.*")
  void aHealthyProgramHasNoProblem(Incident incident) throws IOException {
    try (Heap heap = open(incident)) {
      assertThat(certain(heap, "select summary from findings() where severity = PROBLEM"))
          .isEmpty();
      assertThat(certain(heap, "waste() limit 1")).isNotEmpty();
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          UNBOUNDED_CAFFEINE     | SUSPECT           | PriceService.quotes             | 150,000 entries
          ROOMY_EHCACHE          | SUSPECT           | QuoteStore.quotes               | 30,000 entries
          LISTENERS              | SUSPECT           | PriceWatcher.history            | applicationListeners
          REQUEST_BODY           | OUT_OF_MEMORY     | ImportController.importAll      | threw is using it
          BUSY_TOMCAT            | EXECUTOR_BACKLOG  | RatesController.rates(          | Of its 10 workers, 10
          BLOCKED_EVENT_LOOP     | EXECUTOR_BACKLOG  | Ticker                          | 4,999 tasks
          SHADED_NETTY           | DIRECT_MEMORY     | FrameLog.FRAMES                 | of Netty's buffers
          CACHEABLE              | CACHE             | GeocodingService.lookUp         | is called addresses
          CLOJURE_ATOM           | SUSPECT           | #'shop.recommend/events         | 80,000 elements
          CLOJURE_MEMOIZE        | SUSPECT           | #'shop.recommend/similar        | 80,000 entries
          THREAD_LOCAL_BUFFERS   | SUSPECT           | PdfRenderer.BUFFER              | call its remove()
          HIBERNATE_EXPORT       | OUT_OF_MEMORY     | ExportService.exportAll(        | GET /invoices/export
          RESULT_SET             | OUT_OF_MEMORY     | AuditController.countLogins(    | from audit_log
          BYSTANDER              | OUT_OF_MEMORY     | ReportService.buildYearlyReport( | is a bystander
          HUGE_ALLOCATION        | OUT_OF_MEMORY     | RenderController.render(        | /render?width=20000
          NETTY_4_1_KEPT         | DIRECT_MEMORY     | UploadAudit.bodies              | Netty's buffers
          NETTY_4_1_DROPPED      | DIRECT_MEMORY     | ChecksumHandler.channelRead     | never released
          NETTY_4_2_KEPT         | DIRECT_MEMORY     | UploadAudit.bodies              | Netty's buffers
          NETTY_4_2_DROPPED      | DIRECT_MEMORY     | ChecksumHandler.channelRead     | never released
          DIRECT_BUFFERS         | DIRECT_MEMORY     | TileController.decoded          | 300 direct buffers keep 150.0 MB
          EXECUTOR_BEHIND_LOCK   | EXECUTOR_BACKLOG  | MailService.senders             | TemplateStore.reload(
          ASYNC_BEHIND_POOL      | EXECUTOR_BACKLOG  | TrackingService.recordScan      | 39,992 tasks
          EXHAUSTED_POOL         | CONNECTION_POOL   | LabelService.printLabel(        | 8 threads wait
          DEADLOCK               | DEADLOCK          | TransferController.transfer(    | 2 threads
          TOMCAT_SESSIONS        | HTTP_SESSIONS     | SearchHistory.results           | 2,500 HTTP sessions
          JETTY_SESSIONS         | HTTP_SESSIONS     | SearchHistory.results           | 2,500 HTTP sessions
          UNDERTOW_SESSIONS      | HTTP_SESSIONS     | SearchHistory.results           | 2,500 HTTP sessions
          SPRING_SESSIONS        | HTTP_SESSIONS     | SearchHistory.results           | 2,500 HTTP sessions
          RUNAWAY_TAG            | METER_CARDINALITY | CheckoutController.meters       | tag orderId has 30,000 values
          RUNAWAY_TAG_IN_BOOT_2  | METER_CARDINALITY | CheckoutController.meters       | tag orderId has 30,000 values
          WEAK_MAP               | WEAK_MAP          | LayoutService.layouts           | Page.source
          STUCK_FINALIZER        | FINALIZER_BACKLOG | ScannerHandle.finalize(         | wait to be finalized
          LOADER_IN_THREAD_LOCAL | CLASS_LOADER      | PortalServlet.VISITOR           | 4 class loaders
          LOADER_IN_THREAD       | CLASS_LOADER      | PortalServlet$Refresher.run(    | 4 class loaders
          """)
  void theFirstFindingNamesTheCause(Incident incident, String kind, String holder, String words)
      throws IOException {
    try (Heap heap = open(incident)) {
      Row first = heap.query("findings()").toList().get(0);

      assertThat(first.getString("severity") + " " + first.getString("kind"))
          .isEqualTo("PROBLEM " + kind);
      assertThat(first.getString("holder")).contains(holder);
      assertThat(first.getString("summary")).contains(words);
      assertThat(heap.query(first.getString("query"))).as(first.getString("query")).isNotEmpty();

      assertThat(certain(heap.withoutSecrets(), KINDS)).isEqualTo(certain(heap, KINDS));
      assertThat(certain(heap.withoutSecrets(), "select summary, holder, query from findings()"))
          .noneMatch(
              row -> row.matches(".*(GET /|audit_log|order-\\d|checkout\\.duration|addresses).*"));
      RedactedCopies.assertSameAnswers(heap, "findings()", "suspects()");
      if (kind.equals("CLASS_LOADER")) {
        assertThat(heap.query("leaks()")).hasSize(4);
      }
    }
  }

  /** The manual shortens what is printed, so each query is held to the words that it rests on. */
  @Test
  void theManualsWalkThroughLeadsToTheLine() throws IOException {
    String page = Files.readString(Path.of("../docs/incident.md"));
    List<String> queries =
        page.lines()
            .filter(line -> line.startsWith(PROMPT))
            .map(line -> line.substring(PROMPT.length()))
            .toList();
    List<String> expected =
        List.of(
            "ExportService.exportAll(ExportService.java:17)",
            "Invoice",
            "SessionImpl.persistenceContext",
            "from invoice i1_0",
            "ExportService.exportAll");

    assertThat(queries).hasSameSizeAs(expected);
    try (Heap heap = open(Incident.HIBERNATE_EXPORT)) {
      for (int step = 0; step < queries.size(); step++) {
        assertThat(page).contains(expected.get(step));
        assertThat(certain(heap, queries.get(step)).get(0)).contains(expected.get(step));
      }
    }
    Path source = Path.of("src/test/java/com/example/incidents/export/ExportService.java");
    assertThat(page).contains(Files.readAllLines(source).get(17 - 1).strip());
  }

  private Heap open(Incident incident) throws IOException {
    return Heap.open(
        incident.dump(folder), HeapOptions.defaults().withCacheDirectory(folder.resolve("cache")));
  }
}
