package com.example.incidents.workers;

import com.example.support.Dumps;
import com.example.support.SilentPeer;
import io.netty.channel.EventLoop;
import io.netty.channel.nio.NioEventLoopGroup;
import java.io.IOException;

/** A task blocks one of Netty's event loops, which is given more and more. */
public record Ticker(int price) implements Runnable {
  public static void main(String[] args) throws IOException, InterruptedException {
    EventLoop loop = new NioEventLoopGroup(2).next();
    for (int price = 0; price < 5_000; price++) {
      loop.execute(new Ticker(price));
    }
    SilentPeer.awaitCalls(1);
    Dumps.dumpAndExit();
  }

  @Override
  public void run() {
    SilentPeer.call().nextInt();
  }
}
