package com.example.incidents.sessions.tomcat;

import com.example.incidents.sessions.SearchHistory;
import com.example.support.Boot;
import com.example.support.Dumps;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Each request of a crawler starts a session of Tomcat's. */
@SpringBootApplication
public class SearchApplication {
  public static void main(String[] args) throws IOException {
    SearchHistory.crawl(Boot.start(SearchApplication.class).client());
    Dumps.dumpAndExit();
  }

  @RestController
  static class SearchController {
    @GetMapping("/search")
    void search(HttpSession session) {
      SearchHistory.remember(session);
    }
  }
}
