package com.example.incidents.workers;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.SilentPeer;
import com.example.support.Waits;
import java.io.IOException;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.embedded.tomcat.TomcatWebServer;
import org.springframework.boot.web.servlet.context.ServletWebServerApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** All of Tomcat's threads wait for a remote service, and further requests queue up. */
@SpringBootApplication
public class RatesApplication {
  private static final int THREADS = 10;
  private static final int REQUESTS = 130;

  public static void main(String[] args) throws IOException, InterruptedException {
    Boot boot = Boot.start(RatesApplication.class, "server.tomcat.threads.max=" + THREADS);
    Client client = boot.client();
    for (int i = 0; i < REQUESTS; i++) {
      client.getInBackground("/rates");
    }
    SilentPeer.awaitCalls(THREADS);
    Waits.until(() -> executorOf(boot).getQueue().size() == REQUESTS - THREADS);
    Dumps.dumpAndExit();
  }

  private static ThreadPoolExecutor executorOf(Boot boot) {
    TomcatWebServer server =
        (TomcatWebServer) ((ServletWebServerApplicationContext) boot.context()).getWebServer();
    return (ThreadPoolExecutor)
        server.getTomcat().getConnector().getProtocolHandler().getExecutor();
  }

  @RestController
  static class RatesController {
    @GetMapping("/rates")
    int rates() {
      return SilentPeer.call().nextInt();
    }
  }
}
