package com.example.incidents.bystander;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.SilentPeer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.stereotype.Service;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** One request fills the heap and waits. Another, which needs little, runs out of memory. */
@SpringBootApplication
public class ReportApplication {
  public static void main(String[] args) throws InterruptedException {
    Client client = Boot.start(ReportApplication.class).client();
    client.get("/avatar?pixels=16");
    client.getInBackground("/reports/yearly");
    SilentPeer.awaitCalls(1);
    client.get("/avatar?pixels=1500");
  }

  record ReportLine(long order, String text) {}

  @Service
  static class ReportService {
    private static final long SPARE_BYTES = 8 << 20;

    int buildYearlyReport() {
      List<ReportLine> lines = new ArrayList<>();
      // Stands for a year that happens to just fit.
      for (long spare = spareBytes(); spare > SPARE_BYTES; spare = spareBytes()) {
        for (long i = 0; i < spare / 1_000; i++) {
          lines.add(
              new ReportLine(lines.size(), ("Order " + lines.size() + " was paid. ").repeat(20)));
        }
      }
      return SilentPeer.call().nextInt() + lines.size();
    }

    private static long spareBytes() {
      Runtime runtime = Runtime.getRuntime();
      runtime.gc();
      return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
  }

  @RestController
  static class ReportController {
    private final ReportService reports;

    ReportController(ReportService reports) {
      this.reports = reports;
    }

    @GetMapping("/reports/yearly")
    int yearly() {
      return reports.buildYearlyReport();
    }
  }

  @RestController
  static class AvatarController {
    @GetMapping("/avatar")
    int avatar(@RequestParam("pixels") int pixels) {
      int[][] image = new int[pixels][];
      for (int row = 0; row < pixels; row++) {
        image[row] = new int[pixels];
      }
      return Arrays.deepHashCode(image);
    }
  }
}
