package com.example.incidents.netty;

import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.NettyServer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A Netty server that takes 150 MB of uploads. By its argument, it releases their buffers, keeps
 * them in a field, or drops them unreleased.
 */
public final class UploadServer {
  private static final int UPLOADS = 1_200;
  private static final int UPLOAD_BYTES = 128 << 10;

  private UploadServer() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    UploadAudit audit = new UploadAudit();
    Client client =
        NettyServer.start(
            () ->
                switch (args[0]) {
                  case "keep" -> new AuditingHandler(audit);
                  case "drop" -> new ChecksumHandler();
                  default -> new ReleasingHandler();
                });
    byte[] upload = new byte[UPLOAD_BYTES];
    for (int i = 0; i < UPLOADS; i++) {
      client.send("/upload", upload);
    }
    Dumps.dumpAndExit();
  }

  static final class UploadAudit {
    private final Queue<ByteBuf> bodies = new ConcurrentLinkedQueue<>();

    void record(ByteBuf body) {
      bodies.add(body.retain());
    }
  }

  static final class AuditingHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    private final UploadAudit audit;

    AuditingHandler(UploadAudit audit) {
      this.audit = audit;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
      audit.record(request.content());
      NettyServer.answer(context);
    }
  }

  /** Unlike a SimpleChannelInboundHandler, this kind must release what it reads. */
  static final class ChecksumHandler extends ChannelInboundHandlerAdapter {
    long checksum;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      checksum += ((FullHttpRequest) message).content().getLong(0);
      NettyServer.answer(context);
    }
  }

  static final class ReleasingHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
      NettyServer.answer(context);
    }
  }
}
