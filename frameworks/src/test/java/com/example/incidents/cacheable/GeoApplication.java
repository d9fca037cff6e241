package com.example.incidents.cacheable;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import java.io.IOException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.stereotype.Service;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Spring's default cache, a map without a bound, behind a method whose arguments never repeat. */
@EnableCaching
@SpringBootApplication
public class GeoApplication {
  public static void main(String[] args) throws IOException {
    Client client = Boot.start(GeoApplication.class).client();
    for (int route = 0; route < 100; route++) {
      client.get("/routes/" + route);
    }
    Dumps.dumpAndExit();
  }

  record Address(String street, String directions) {}

  @Service
  static class GeocodingService {
    @Cacheable("addresses")
    public Address lookUp(double latitude, double longitude) {
      return new Address(
          latitude + " Main Street", ("Turn left at " + longitude + ". ").repeat(25));
    }
  }

  @RestController
  static class RouteController {
    private final GeocodingService geocoding;

    RouteController(GeocodingService geocoding) {
      this.geocoding = geocoding;
    }

    @GetMapping("/routes/{id}")
    void describe(@PathVariable("id") int route) {
      for (int point = 0; point < 600; point++) {
        geocoding.lookUp(route / 10.0, point / 100.0);
      }
    }
  }
}
