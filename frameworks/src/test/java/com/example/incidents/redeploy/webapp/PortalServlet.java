package com.example.incidents.redeploy.webapp;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** The web application, which each deployment loads anew. */
public final class PortalServlet extends HttpServlet {
  private static final long serialVersionUID = 1;
  private static final ThreadLocal<Visitor> VISITOR = new ThreadLocal<>();
  private static final List<String> MESSAGES =
      IntStream.range(0, 20_000).mapToObj(i -> ("Message " + i).repeat(10)).toList();

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    switch (request.getParameter("leave")) {
      case "thread-local" -> VISITOR.set(new Visitor(request.getRemoteAddr()));
      case "thread" -> new Thread(new Refresher(), "portal-refresher").start();
      default -> {}
    }
    response.getWriter().print(MESSAGES.get(0));
  }

  record Visitor(String address) {}

  static final class Refresher implements Runnable {
    @Override
    public void run() {
      while (!Thread.currentThread().isInterrupted()) {
        LockSupport.parkNanos(TimeUnit.MINUTES.toNanos(1));
      }
    }
  }
}
