package dev.heapql.gclog;

import com.microsoft.gctoolkit.event.g1gc.G1GCPauseEvent;
import com.microsoft.gctoolkit.event.generational.GenerationalGCPauseEvent;
import com.microsoft.gctoolkit.event.jvm.JVMEvent;
import com.microsoft.gctoolkit.io.GCLogFile;
import com.microsoft.gctoolkit.io.SingleGCLogFile;
import com.microsoft.gctoolkit.message.ChannelName;
import com.microsoft.gctoolkit.message.DataSourceParser;
import com.microsoft.gctoolkit.message.JVMEventChannel;
import com.microsoft.gctoolkit.message.JVMEventChannelListener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Microsoft's GCToolKit, as a second opinion. Its parsers are driven without its event bus. */
final class GcToolKit implements JVMEventChannel {
  private final List<Double> pauses = new ArrayList<>();

  private GcToolKit() {}

  /** The milliseconds of each pause that one of its parsers finds in a log. */
  static List<Double> pauses(Path path, DataSourceParser parser) throws IOException {
    GcToolKit channel = new GcToolKit();
    GCLogFile log = new SingleGCLogFile(path);
    parser.diary(log.diary());
    parser.publishTo(channel);
    try (Stream<String> lines = log.stream()) {
      lines.forEach(parser::receive);
    }
    return channel.pauses;
  }

  @Override
  public void publish(ChannelName channel, JVMEvent event) {
    if (event instanceof GenerationalGCPauseEvent || event instanceof G1GCPauseEvent) {
      pauses.add(Math.rint(1e9 * event.getDuration()) / 1e6);
    }
  }

  @Override
  public void registerListener(JVMEventChannelListener listener) {}

  @Override
  public void close() {}
}
