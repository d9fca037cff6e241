package com.example.incidents.executor;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.SilentPeer;
import com.example.support.Waits;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.stereotype.Service;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A thread pool backs up, as its workers wait for a lock whose owner is stuck in a remote call. */
@SpringBootApplication
public class MailApplication {
  public static void main(String[] args) throws IOException, InterruptedException {
    Client client = Boot.start(MailApplication.class).client();
    client.getInBackground("/templates/reload");
    SilentPeer.awaitCalls(1);
    for (int campaign = 0; campaign < 60; campaign++) {
      client.get("/campaigns/" + campaign);
    }
    Waits.untilThreadsWaitIn("render", MailService.SENDERS);
    Dumps.dumpAndExit();
  }

  @Service
  static class TemplateStore {
    private final Lock lock = new ReentrantLock();
    private int version;

    void reload() {
      lock.lock();
      try {
        version = SilentPeer.call().nextInt();
      } finally {
        lock.unlock();
      }
    }

    String render(String text) {
      lock.lock();
      try {
        return version + text;
      } finally {
        lock.unlock();
      }
    }
  }

  record SendMail(TemplateStore templates, String recipient, String text)
      implements Callable<String> {
    @Override
    public String call() {
      return recipient + templates.render(text);
    }
  }

  @RestController
  static class MailService {
    static final int SENDERS = 4;

    private final ExecutorService senders = Executors.newFixedThreadPool(SENDERS);
    private final TemplateStore templates;

    MailService(TemplateStore templates) {
      this.templates = templates;
    }

    @GetMapping("/campaigns/{id}")
    @SuppressWarnings("FutureReturnValueIgnored")
    void sendCampaign(@PathVariable("id") int campaign) {
      for (int user = 0; user < 1_000; user++) {
        senders.submit(
            new SendMail(
                templates,
                "user" + user + "@example.com",
                ("Offer " + campaign + ". ").repeat(40)));
      }
    }

    @GetMapping("/templates/reload")
    void reloadTemplates() {
      templates.reload();
    }
  }
}
