package com.example.support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** A remote service that takes a call and never answers it. */
public final class SilentPeer {
  private static final AtomicInteger CALLS = new AtomicInteger();

  private SilentPeer() {}

  /** Blocks for good, in a read from a socket. */
  public static int call() {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket peer = new ServerSocket(0, 1, loopback);
        Socket socket = new Socket(loopback, peer.getLocalPort())) {
      InputStream answer = socket.getInputStream();
      CALLS.incrementAndGet();
      return answer.read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void awaitCalls(int calls) throws InterruptedException {
    Waits.until(() -> CALLS.get() >= calls);
  }
}
