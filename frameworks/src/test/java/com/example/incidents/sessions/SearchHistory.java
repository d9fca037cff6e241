package com.example.incidents.sessions;

import com.example.support.Client;
import jakarta.servlet.http.HttpSession;
import java.io.Serializable;
import java.util.ArrayList;

/** What a shop remembers of a visitor. */
public final class SearchHistory implements Serializable {
  private static final long serialVersionUID = 1;

  private final ArrayList<String> results = new ArrayList<>();

  /** Starts a session, as each request without a cookie does. */
  public static void remember(HttpSession session) {
    SearchHistory history = new SearchHistory();
    for (int i = 0; i < 100; i++) {
      history.results.add(("Result " + i + ". ").repeat(10));
    }
    session.setAttribute("locale", "en");
    session.setAttribute("history", history);
  }

  public static void crawl(Client client) {
    for (int i = 0; i < 2_500; i++) {
      client.get("/search");
    }
  }
}
