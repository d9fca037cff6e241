package com.example.threads;

import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.NettyServer;
import com.example.support.SilentPeer;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import java.io.IOException;

/** Both event loops of a Netty server are stuck in a request. */
public final class SlowNetty extends SimpleChannelInboundHandler<FullHttpRequest> {
  public static void main(String[] args) throws IOException, InterruptedException {
    Client client = NettyServer.start(SlowNetty::new);
    client.getInBackground("/slow/report?year=2024");
    SilentPeer.awaitCalls(1);
    new Thread(() -> client.send("/slow/upload", new byte[3]), "client").start();
    SilentPeer.awaitCalls(2);
    Dumps.dumpAndExit();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    SilentPeer.call().nextInt();
  }
}
