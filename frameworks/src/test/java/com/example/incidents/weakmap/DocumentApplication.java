package com.example.incidents.weakmap;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A WeakHashMap never drops an entry, as each value refers to its key. */
@SpringBootApplication
public class DocumentApplication {
  public static void main(String[] args) throws IOException {
    Client client = Boot.start(DocumentApplication.class).client();
    for (int i = 0; i < 100; i++) {
      client.get("/preview");
    }
    Dumps.dumpAndExit();
  }

  static final class Document {
    final String text;

    Document(String text) {
      this.text = text;
    }
  }

  record Page(Document source, int number) {}

  record Layout(List<Page> pages) {}

  @RestController
  static class LayoutService {
    private final Map<Document, Layout> layouts = Collections.synchronizedMap(new WeakHashMap<>());

    @GetMapping("/preview")
    void preview() {
      for (int i = 0; i < 200; i++) {
        layouts.computeIfAbsent(
            new Document(("Paragraph " + i).repeat(120)),
            document -> new Layout(List.of(new Page(document, 1))));
      }
    }
  }
}
