package dev.heapql.cli.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * Speaks version 1 of HotSpot's attach protocol. A request is the version, an operation and three
 * arguments, each ended by a zero byte. The reply is a line with a status, and then text.
 *
 * <p>This class also runs alone, in a process of another user, so it may use only the JDK.
 */
final class AttachSocket {
  private static final long POLL_NANOS = 20_000_000;

  private AttachSocket() {}

  /** Takes the socket and the file for the dump, and prints the reply. */
  public static void main(String[] arguments) throws IOException {
    System.out.print(dumpHeap(Path.of(arguments[0]), arguments[1], () -> {}));
  }

  /** A socket's file may be left from an earlier process with the same id. */
  static boolean isListening(Path socket) {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      return channel.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  /** Dumps the live objects. The reply is empty if the JVM hangs up. */
  static String dumpHeap(Path socket, String file, Runnable whileWaiting) throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      try {
        channel.write(UTF_8.encode(String.join("\0", "1", "dumpheap", file, "-live", "", "")));
        channel.configureBlocking(false);
        ByteBuffer buffer = ByteBuffer.allocate(1 << 12);
        while (channel.read(buffer.clear()) >= 0) {
          reply.write(buffer.array(), 0, buffer.position());
          whileWaiting.run();
          LockSupport.parkNanos(POLL_NANOS);
        }
      } catch (IOException hungUp) {
        // It has died, or will not listen to our user. What it said so far is the reply.
      }
    }
    return reply.toString(UTF_8);
  }
}
