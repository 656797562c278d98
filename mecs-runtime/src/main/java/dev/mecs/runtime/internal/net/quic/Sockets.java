package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The QUIC and UDP settings that the client's and the server's transports share. */
final class Sockets {
    static final String APPLICATION_PROTOCOL = "mecs";

    private static final int FLOW_WINDOW = 1 << 20;
    private static final int DATAGRAM_QUEUE = 512;

    /**
     * Every controller that QUIC offers takes a few percent of random loss for congestion, and datagrams then queue
     * behind its window. The protocol has a controller of its own, so QUIC's is kept out of the way: BBR never shrinks
     * its window below the first, and this is more than the protocol ever has in flight.
     */
    private static final int CONGESTION_WINDOW_PACKETS = 1024;

    /** QUIC follows a client to about this many addresses. After that, the client makes a new connection. */
    private static final int PATHS = 8;

    private static final int MAX_PACKET = 2048;
    private static final int PACKETS_PER_READ = 64;
    private static final int SOCKET_BUFFER = 4 << 20;

    private Sockets() {}

    /** Throws an exception that says what to add if Netty's native library is missing. */
    static void requireNative() throws IOException {
        if (!Quic.isAvailable()) {
            throw new IOException(
                    "QUIC's native library did not load. Add io.netty:netty-codec-native-quic with the classifier for "
                            + System.getProperty("os.name") + " on " + System.getProperty("os.arch")
                            + ". On the module path, also require or add its module,"
                            + " such as io.netty.codec.quic.linux.x86_64.",
                    Quic.unavailabilityCause());
        }
    }

    static EventLoopGroup newLoop(String name, boolean daemon) {
        return new MultiThreadIoEventLoopGroup(1, RoomThreadPool.threads(name, daemon), NioIoHandler.newFactory());
    }

    /** The protocol has timeouts of its own. QUIC's only clears up after them. */
    static <B extends QuicCodecBuilder<B>> B configure(B codec, long timeoutNanos) {
        return codec.maxIdleTimeout(
                        TimeUnit.NANOSECONDS.toMillis(timeoutNanos + Connection.LINGER_NANOS), TimeUnit.MILLISECONDS)
                .initialMaxData(FLOW_WINDOW)
                .initialMaxStreamDataBidirectionalLocal(FLOW_WINDOW)
                .initialMaxStreamDataBidirectionalRemote(FLOW_WINDOW)
                .congestionControlAlgorithm(QuicCongestionControlAlgorithm.BBR)
                .initialCongestionWindowPackets(CONGESTION_WINDOW_PACKETS)
                .activeConnectionIdLimit(PATHS)
                .datagram(DATAGRAM_QUEUE, DATAGRAM_QUEUE);
    }

    static Bootstrap bootstrap(
            EventLoopGroup loop, ChannelHandler codec, TrafficCounters traffic, Consumer<Throwable> onError) {
        return new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(MAX_PACKET).maxMessagesPerRead(PACKETS_PER_READ))
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        socket.pipeline().addLast(new Meter(traffic), codec, new Errors(onError));
                    }
                });
    }

    private static final class Meter extends ChannelDuplexHandler {
        private final TrafficCounters traffic;

        Meter(TrafficCounters traffic) {
            this.traffic = traffic;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object packet) {
            traffic.bytesReceived.add(((DatagramPacket) packet).content().readableBytes());
            context.fireChannelRead(packet);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // It is the promise.
        public void write(ChannelHandlerContext context, Object packet, ChannelPromise promise) {
            traffic.bytesSent.add(((DatagramPacket) packet).content().readableBytes());
            context.write(packet, promise);
        }
    }

    /** Passes the socket's errors on. Without this handler, Netty would log them. */
    private static final class Errors extends ChannelInboundHandlerAdapter {
        private final Consumer<Throwable> onError;

        Errors(Consumer<Throwable> onError) {
            this.onError = onError;
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            onError.accept(cause);
        }
    }
}
