package com.example.threads.web;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.SilentPeer;
import java.io.IOException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** On whichever server is there, one request has been answered and two are stuck. */
@SpringBootApplication
public class SlowApplication {
  public static void main(String[] args) throws IOException, InterruptedException {
    Client client = Boot.start(SlowApplication.class).client();
    client.get("/quick");
    client.getInBackground("/slow/report?year=2024");
    SilentPeer.awaitCalls(1);
    byte[] notText = {(byte) 0xff, (byte) 0xc3, 0};
    new Thread(() -> client.send("/slow/upload", notText), "client").start();
    SilentPeer.awaitCalls(2);
    Dumps.dumpAndExit();
  }

  @RestController
  static class SlowController {
    @RequestMapping("/quick")
    void quick() {}

    @RequestMapping("/slow/*")
    int slow() {
      return SilentPeer.call().nextInt();
    }
  }
}
