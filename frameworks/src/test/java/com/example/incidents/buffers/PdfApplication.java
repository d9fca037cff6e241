package com.example.incidents.buffers;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.Waits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Each of Tomcat's threads keeps a buffer as large as the largest document that it has written. */
@SpringBootApplication
public class PdfApplication {
  private static final int THREADS = 24;

  /** Has the requests overlap, so that each gets a thread of its own. */
  private static final CountDownLatch BUSY_HOUR = new CountDownLatch(THREADS);

  private static final AtomicInteger RENDERED = new AtomicInteger();

  public static void main(String[] args) throws IOException, InterruptedException {
    Client client =
        Boot.start(PdfApplication.class, "server.tomcat.threads.min-spare=" + THREADS).client();
    for (int i = 0; i < THREADS; i++) {
      client.getInBackground("/statement");
    }
    Waits.until(() -> RENDERED.get() == THREADS);
    Waits.untilThreadsWaitIn("getTask", THREADS);
    Dumps.dumpAndExit();
  }

  @RestController
  static class PdfRenderer {
    private static final ThreadLocal<ByteArrayOutputStream> BUFFER =
        ThreadLocal.withInitial(ByteArrayOutputStream::new);

    @GetMapping("/statement")
    int render() throws InterruptedException {
      BUSY_HOUR.countDown();
      BUSY_HOUR.await();
      ByteArrayOutputStream out = BUFFER.get();
      out.reset();
      for (int page = 0; page < 100; page++) {
        out.writeBytes(new byte[15_000]);
      }
      RENDERED.incrementAndGet();
      return out.size();
    }
  }
}
