package com.example.incidents.redeploy;

import com.example.support.Client;
import com.example.support.Dumps;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/**
 * Tomcat deploys a web application several times. By the argument, the application leaves behind a
 * value in a ThreadLocal, a thread, or nothing.
 */
public final class Container {
  private static final String SERVLET = "com.example.incidents.redeploy.webapp.PortalServlet";
  private static final int DEPLOYMENTS = 5;

  private Container() {}

  public static void main(String[] args) throws IOException, LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(Dumps.folder().resolve("tomcat").toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.start();
    Client client = new Client(tomcat.getConnector().getLocalPort());
    String application = unpack().toString();
    for (int i = 1; i <= DEPLOYMENTS; i++) {
      Context context = tomcat.addContext("/portal", application);
      Tomcat.addServlet(context, "portal", SERVLET);
      context.addServletMappingDecoded("/", "portal");
      client.get("/portal/?leave=" + args[0]);
      if (i < DEPLOYMENTS) {
        tomcat.getHost().removeChild(context);
      }
    }
    Dumps.dumpAndExit();
  }

  /** Copies the application's classes to where its own class loader finds them first. */
  private static Path unpack() throws IOException {
    Path application = Dumps.folder().resolve("portal");
    for (String suffix : List.of("", "$Visitor", "$Refresher")) {
      String name = SERVLET.replace('.', '/') + suffix + ".class";
      Path copy = application.resolve("WEB-INF/classes").resolve(name);
      Files.createDirectories(copy.getParent());
      try (InputStream bytes = ClassLoader.getSystemResourceAsStream(name)) {
        Files.copy(bytes, copy);
      }
    }
    return application;
  }
}
