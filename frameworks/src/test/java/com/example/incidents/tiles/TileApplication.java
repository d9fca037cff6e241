package com.example.incidents.tiles;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Direct buffers in a map that only grows. */
@SpringBootApplication
public class TileApplication {
  public static void main(String[] args) throws IOException {
    Client client = Boot.start(TileApplication.class).client();
    for (int tile = 0; tile < 300; tile++) {
      client.get("/tiles/" + tile);
    }
    Dumps.dumpAndExit();
  }

  @RestController
  static class TileController {
    private final Map<Integer, ByteBuffer> decoded = new ConcurrentHashMap<>();

    @GetMapping("/tiles/{id}")
    int tile(@PathVariable("id") int id) {
      // Only a view is kept, so the buffer that owns the memory is one step further.
      return decoded
          .computeIfAbsent(id, key -> ByteBuffer.allocateDirect(512 << 10).asReadOnlyBuffer())
          .remaining();
    }
  }
}
