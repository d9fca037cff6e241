package com.example.incidents.huge;

import com.example.support.Boot;
import com.example.support.Client;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Arrays;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A request asks for one array larger than the heap, which is nearly empty but for a cache. */
@SpringBootApplication
public class ImageApplication {
  public static void main(String[] args) {
    Client client = Boot.start(ImageApplication.class).client();
    for (int icon = 0; icon < 200; icon++) {
      client.get("/icons/" + icon);
    }
    client.get("/render?width=200&height=100");
    client.get("/render?width=20000&height=20000");
  }

  @RestController
  static class IconController {
    private final Cache<Integer, byte[]> icons = Caffeine.newBuilder().maximumSize(200).build();

    @GetMapping("/icons/{id}")
    byte[] icon(@PathVariable("id") int id) {
      return icons.get(id, key -> new byte[64 << 10]);
    }
  }

  @RestController
  static class RenderController {
    @GetMapping("/render")
    int render(@RequestParam("width") int width, @RequestParam("height") int height) {
      int[] canvas = new int[width * height];
      return Arrays.hashCode(canvas);
    }
  }
}
