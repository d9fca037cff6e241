package com.example.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CopyOnWriteArrayList;

/** A remote service that takes a call and never answers it. */
public final class SilentPeer {
  /** The collector would close them. */
  private static final List<ServerSocket> PEERS = new CopyOnWriteArrayList<>();

  private SilentPeer() {}

  /** Gives the answer, which blocks for good whoever reads it. */
  public static Scanner call() {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try {
      ServerSocket peer = new ServerSocket(0, 1, loopback);
      PEERS.add(peer);
      return new Scanner(new Socket(loopback, peer.getLocalPort()).getInputStream(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void awaitCalls(int calls) throws InterruptedException {
    Waits.until(
        () ->
            Thread.getAllStackTraces().values().stream().filter(SilentPeer::reads).count()
                >= calls);
  }

  private static boolean reads(StackTraceElement[] stack) {
    return Arrays.stream(stack).anyMatch(frame -> frame.getMethodName().equals("readInput"));
  }
}
