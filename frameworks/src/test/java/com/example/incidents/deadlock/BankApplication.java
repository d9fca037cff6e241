package com.example.incidents.deadlock;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.Waits;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Two transfers take the locks of two accounts in opposite orders. */
@SpringBootApplication
public class BankApplication {
  public static void main(String[] args) throws IOException, InterruptedException {
    Client client = Boot.start(BankApplication.class).client();
    client.getInBackground("/transfer?from=0&to=1");
    client.getInBackground("/transfer?from=1&to=0");
    Waits.until(() -> ManagementFactory.getThreadMXBean().findDeadlockedThreads() != null);
    Dumps.dumpAndExit();
  }

  @RestController
  static class TransferController {
    private final List<Lock> accounts = List.of(new ReentrantLock(), new ReentrantLock());
    private final CyclicBarrier unluckyTiming = new CyclicBarrier(2);

    @GetMapping("/transfer")
    @SuppressWarnings("LockNotBeforeTry")
    void transfer(@RequestParam("from") int from, @RequestParam("to") int to)
        throws InterruptedException, BrokenBarrierException {
      accounts.get(from).lock();
      try {
        unluckyTiming.await();
        accounts.get(to).lock();
        accounts.get(to).unlock();
      } finally {
        accounts.get(from).unlock();
      }
    }
  }
}
