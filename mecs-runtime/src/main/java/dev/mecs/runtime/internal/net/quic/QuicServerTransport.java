package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.util.AttributeKey;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Accepts QUIC connections on one UDP socket. It has one thread for the socket and a pool for the rooms, so game code
 * never runs on the socket's thread.
 */
public final class QuicServerTransport implements ServerTransport {
    private static final AttributeKey<QuicTransportChannel> CHANNEL =
            AttributeKey.valueOf(QuicServerTransport.class, "channel");

    private final InetSocketAddress address;
    private final ServerIdentity identity;
    private final long timeoutNanos;
    private final RoomThreadPool workers;
    private final ExecutorService blocking = Executors.newCachedThreadPool(RoomThreadPool.threads("mecs-login", true));
    private final EventLoopGroup loop = Sockets.newLoop("mecs-server", false);

    public QuicServerTransport(InetSocketAddress address, ServerIdentity identity, int threads, long timeoutNanos) {
        this.address = address;
        this.identity = identity;
        this.timeoutNanos = timeoutNanos;
        workers = new RoomThreadPool(threads);
    }

    @Override
    public InetSocketAddress open(Acceptor acceptor, TrafficCounters traffic) throws IOException {
        Sockets.requireNative();
        QuicSslContext tls = QuicSslContextBuilder.forServer(
                        identity.key(), null, identity.chain().toArray(X509Certificate[]::new))
                .applicationProtocols(Sockets.APPLICATION_PROTOCOL)
                .build();
        ChannelHandler codec = Sockets.configure(new QuicServerCodecBuilder(), timeoutNanos)
                .sslContext(tls)
                .initialMaxStreamsBidirectional(1)
                .tokenHandler(new RetryTokens(acceptor))
                .handler(new Connections(acceptor))
                .streamHandler(new ChannelInitializer<QuicStreamChannel>() {
                    @Override
                    protected void initChannel(QuicStreamChannel stream) {
                        stream.parent().attr(CHANNEL).get().attachStream(stream);
                    }
                })
                .build();
        // An error on the socket is about one packet, and must not stop the others.
        ChannelFuture bound = Sockets.bootstrap(loop, codec, traffic, cause -> {})
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(
                    "The server cannot listen on UDP " + ProtocolText.address(address) + ": "
                            + bound.cause().getMessage(),
                    bound.cause());
        }
        return (InetSocketAddress) bound.channel().localAddress();
    }

    private static final class Connections extends ChannelInitializer<QuicChannel> {
        private final Acceptor acceptor;

        Connections(Acceptor acceptor) {
            this.acceptor = acceptor;
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // It is the future that the listener was added to.
        protected void initChannel(QuicChannel connection) {
            QuicTransportChannel channel = new QuicTransportChannel(
                    connection.eventLoop(), (InetSocketAddress) connection.remoteSocketAddress());
            connection.attr(CHANNEL).set(channel);
            channel.attach(connection);
            connection
                    .closeFuture()
                    .addListener(closed -> channel.receiveBuffer().end(CloseReason.lost("The connection was lost.")));
            acceptor.accept(channel);
        }
    }

    @Override
    public String fingerprint() {
        return ServerIdentity.fingerprint(identity.chain().get(0));
    }

    @Override
    public long now() {
        return System.nanoTime();
    }

    @Override
    public void schedule(Runnable task, long delayNanos) {
        workers.schedule(task, delayNanos);
    }

    @Override
    public void offload(Runnable task) {
        blocking.execute(task);
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
        workers.close();
        blocking.shutdown();
    }
}
