package com.example.incidents.sessions.spring;

import com.example.incidents.sessions.SearchHistory;
import com.example.support.Boot;
import com.example.support.Dumps;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.session.MapSessionRepository;
import org.springframework.session.config.annotation.web.http.EnableSpringHttpSession;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Spring Session keeps its sessions in a map, from which nothing removes the expired ones. */
@EnableSpringHttpSession
@SpringBootApplication
public class MapSessionApplication {
  public static void main(String[] args) throws IOException {
    SearchHistory.crawl(Boot.start(MapSessionApplication.class).client());
    Dumps.dumpAndExit();
  }

  @Bean
  MapSessionRepository sessionRepository() {
    return new MapSessionRepository(new ConcurrentHashMap<>());
  }

  @RestController
  static class SearchController {
    @GetMapping("/search")
    void search(HttpSession session) {
      SearchHistory.remember(session);
    }
  }
}
