package dev.heapql.frameworks;

import com.example.incidents.async.ShippingApplication;
import com.example.incidents.body.ImportApplication;
import com.example.incidents.buffers.PdfApplication;
import com.example.incidents.bystander.ReportApplication;
import com.example.incidents.cacheable.GeoApplication;
import com.example.incidents.clojure.Recommender;
import com.example.incidents.deadlock.BankApplication;
import com.example.incidents.ehcache.QuoteStore;
import com.example.incidents.executor.MailApplication;
import com.example.incidents.export.BillingApplication;
import com.example.incidents.finalizer.ScanApplication;
import com.example.incidents.healthy.ShopApplication;
import com.example.incidents.huge.ImageApplication;
import com.example.incidents.listeners.WatchApplication;
import com.example.incidents.meters.CheckoutApplication;
import com.example.incidents.netty.UploadServer;
import com.example.incidents.prices.PriceApplication;
import com.example.incidents.redeploy.Container;
import com.example.incidents.resultset.AuditApplication;
import com.example.incidents.sessions.jetty.SearchServer;
import com.example.incidents.sessions.spring.MapSessionApplication;
import com.example.incidents.sessions.tomcat.SearchApplication;
import com.example.incidents.shaded.FrameLog;
import com.example.incidents.tiles.TileApplication;
import com.example.incidents.weakmap.DocumentApplication;
import com.example.incidents.workers.RatesApplication;
import com.example.incidents.workers.Ticker;
import java.io.IOException;
import java.nio.file.Path;

/** The programs of {@code com.example.incidents}, each with the libraries that it runs on. */
enum Incident {
  HEALTHY_SHOP(boot(ShopApplication.class).with(Jars.JPA, Jars.H2, Jars.ACTUATOR, Jars.CAFFEINE)),
  HEALTHY_NETTY(netty(Jars.NETTY_4_1, "release")),
  HEALTHY_REDEPLOYMENT(redeployment("nothing")),
  HEALTHY_EHCACHE(Program.of(QuoteStore.class).with(Jars.EHCACHE).arguments("30000")),
  ROOMY_EHCACHE(Program.of(QuoteStore.class).with(Jars.EHCACHE).arguments("30000000")),
  LISTENERS(boot(WatchApplication.class)),
  REQUEST_BODY(boot(ImportApplication.class).jvmOptions("-Xmx64m")),
  BUSY_TOMCAT(boot(RatesApplication.class)),
  BLOCKED_EVENT_LOOP(Program.of(Ticker.class).with(Jars.NETTY_4_1)),
  SHADED_NETTY(Program.of(FrameLog.class).with("io.grpc:grpc-netty-shaded:1.76.0")),
  UNBOUNDED_CAFFEINE(boot(PriceApplication.class).with(Jars.CAFFEINE)),
  CACHEABLE(boot(GeoApplication.class)),
  CLOJURE_ATOM(Program.of(Recommender.class).with(Jars.CLOJURE).arguments("track")),
  CLOJURE_MEMOIZE(Program.of(Recommender.class).with(Jars.CLOJURE).arguments("similar")),
  THREAD_LOCAL_BUFFERS(boot(PdfApplication.class)),
  HIBERNATE_EXPORT(boot(BillingApplication.class).with(Jars.JPA, Jars.H2).jvmOptions("-Xmx96m")),
  RESULT_SET(boot(AuditApplication.class).with(Jars.JDBC, Jars.POSTGRESQL).jvmOptions("-Xmx64m")) {
    @Override
    Path dump(Path folder) throws IOException {
      try (DatabaseServer server = DatabaseServer.postgreSql(folder)) {
        return program.arguments(server.url()).dump(folder);
      }
    }
  },
  BYSTANDER(boot(ReportApplication.class).jvmOptions("-Xmx64m")),
  HUGE_ALLOCATION(boot(ImageApplication.class).with(Jars.CAFFEINE).jvmOptions("-Xmx256m")),
  NETTY_4_1_KEPT(netty(Jars.NETTY_4_1, "keep")),
  NETTY_4_1_DROPPED(netty(Jars.NETTY_4_1, "drop")),
  NETTY_4_2_KEPT(netty(Jars.NETTY_4_2, "keep")),
  NETTY_4_2_DROPPED(netty(Jars.NETTY_4_2, "drop")),
  DIRECT_BUFFERS(boot(TileApplication.class)),
  EXECUTOR_BEHIND_LOCK(boot(MailApplication.class)),
  ASYNC_BEHIND_POOL(boot(ShippingApplication.class).with(Jars.JDBC, Jars.H2).arguments("async")),
  EXHAUSTED_POOL(boot(ShippingApplication.class).with(Jars.JDBC, Jars.H2).arguments("requests")),
  DEADLOCK(boot(BankApplication.class)),
  TOMCAT_SESSIONS(boot(SearchApplication.class)),
  JETTY_SESSIONS(Program.of(SearchServer.class).with(Jars.JETTY_12)),
  UNDERTOW_SESSIONS(Program.of(SearchApplication.class).with(Jars.BOOT_3_ON_UNDERTOW)),
  SPRING_SESSIONS(boot(MapSessionApplication.class).with(Jars.SPRING_SESSION)),
  RUNAWAY_TAG(boot(CheckoutApplication.class).with(Jars.ACTUATOR)),
  RUNAWAY_TAG_IN_BOOT_2(Program.of(CheckoutApplication.class).with(Jars.BOOT_2, Jars.ACTUATOR_2)),
  WEAK_MAP(boot(DocumentApplication.class)),
  STUCK_FINALIZER(boot(ScanApplication.class)),
  LOADER_IN_THREAD_LOCAL(redeployment("thread-local")),
  LOADER_IN_THREAD(redeployment("thread"));

  @SuppressWarnings("ImmutableEnumChecker") // It is only run.
  final Program program;

  Incident(Program program) {
    this.program = program;
  }

  Path dump(Path folder) throws IOException {
    return program.dump(folder);
  }

  private static Program boot(Class<?> main) {
    return Program.of(main).with(Jars.BOOT_3);
  }

  private static Program netty(String version, String handler) {
    return Program.of(UploadServer.class).with(version).arguments(handler);
  }

  private static Program redeployment(String leftBehind) {
    return Program.of(Container.class).with(Jars.TOMCAT_10).arguments(leftBehind);
  }
}
