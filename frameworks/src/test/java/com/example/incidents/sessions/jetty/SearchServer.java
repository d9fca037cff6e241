package com.example.incidents.sessions.jetty;

import com.example.incidents.sessions.SearchHistory;
import com.example.support.Client;
import com.example.support.Dumps;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;

/** Each request of a crawler starts a session of Jetty's. */
public final class SearchServer {
  private SearchServer() {}

  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    ServletContextHandler context = new ServletContextHandler(ServletContextHandler.SESSIONS);
    context.addServlet(new ServletHolder(new SearchServlet()), "/search");
    server.setHandler(context);
    server.start();
    SearchHistory.crawl(new Client(server.getURI().getPort()));
    Dumps.dumpAndExit();
  }

  static final class SearchServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
      SearchHistory.remember(request.getSession());
    }
  }
}
