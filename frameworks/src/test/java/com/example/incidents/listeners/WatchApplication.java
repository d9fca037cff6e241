package com.example.incidents.listeners;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import java.io.IOException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Each request registers a listener with Spring, and none is removed. */
@SpringBootApplication
public class WatchApplication {
  public static void main(String[] args) throws IOException {
    Client client = Boot.start(WatchApplication.class).client();
    for (int i = 0; i < 400; i++) {
      client.get("/watch");
    }
    Dumps.dumpAndExit();
  }

  static final class PriceWatcher implements ApplicationListener<ApplicationEvent> {
    final long[] history = new long[12_000];

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
      history[0] = event.getTimestamp();
    }
  }

  @RestController
  record WatchController(ConfigurableApplicationContext context) {
    @GetMapping("/watch")
    void watch() {
      context.addApplicationListener(new PriceWatcher());
    }
  }
}
