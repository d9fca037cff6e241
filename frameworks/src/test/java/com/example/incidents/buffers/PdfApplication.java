package com.example.incidents.buffers;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Each of Tomcat's threads keeps a buffer as large as the largest document that it has written. */
@SpringBootApplication
public class PdfApplication {
  private static final int THREADS = 24;

  public static void main(String[] args) throws IOException {
    Client client =
        Boot.start(PdfApplication.class, "server.tomcat.threads.min-spare=" + THREADS).client();
    for (int i = 0; i < 2 * THREADS; i++) {
      client.get("/statement");
    }
    Dumps.dumpAndExit();
  }

  @RestController
  static class PdfRenderer {
    private static final ThreadLocal<ByteArrayOutputStream> BUFFER =
        ThreadLocal.withInitial(ByteArrayOutputStream::new);

    @GetMapping("/statement")
    int render() {
      ByteArrayOutputStream out = BUFFER.get();
      out.reset();
      for (int page = 0; page < 100; page++) {
        out.writeBytes(new byte[15_000]);
      }
      return out.size();
    }
  }
}
