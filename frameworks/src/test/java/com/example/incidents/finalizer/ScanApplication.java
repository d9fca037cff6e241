package com.example.incidents.finalizer;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.SilentPeer;
import java.io.IOException;
import java.util.stream.IntStream;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** One finalizer is stuck in a remote call, so that no other object is finalized. */
@SpringBootApplication
public class ScanApplication {
  public static void main(String[] args) throws IOException, InterruptedException {
    Client client = Boot.start(ScanApplication.class).client();
    for (int i = 0; i < 100; i++) {
      client.get("/scan");
    }
    System.gc();
    SilentPeer.awaitCalls(1);
    Dumps.dumpAndExit();
  }

  static final class ScannerHandle {
    final byte[] page = new byte[2_000];

    @Override
    @SuppressWarnings({"deprecation", "Finalize"})
    protected void finalize() {
      SilentPeer.call().nextInt();
    }
  }

  @RestController
  static class ScanController {
    @GetMapping("/scan")
    int scan() {
      return IntStream.range(0, 200).map(i -> new ScannerHandle().page.length).sum();
    }
  }
}
