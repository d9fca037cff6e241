package com.example.support;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;

/** Sends HTTP requests to a server of this program. Like a crawler, it keeps no cookies. */
public final class Client {
  private final int port;

  public Client(int port) {
    this.port = port;
  }

  /** Sends a request, and fails unless the answer is a success. */
  public void get(String path) {
    send(path, new byte[0]);
  }

  /** Sends a request from a thread of its own, as its answer may never come. */
  public void getInBackground(String path) {
    new Thread(() -> get(path), "client").start();
  }

  /** Posts a body, or gets the path if the body is empty. */
  public void send(String path, byte[] body) {
    try {
      HttpURLConnection connection =
          (HttpURLConnection)
              URI.create("http://127.0.0.1:" + port + path).toURL().openConnection();
      if (body.length > 0) {
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.getOutputStream().write(body);
      }
      try (InputStream answer = connection.getInputStream()) {
        answer.transferTo(OutputStream.nullOutputStream());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
