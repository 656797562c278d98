package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.quic.BoringSSLContextOption;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.util.AttributeKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Accepts QUIC connections on one UDP port. It has one thread for the sockets and a pool for the rooms, so game code
 * never runs on the sockets' thread.
 */
public final class QuicServerTransport implements ServerTransport {
    private static final AttributeKey<QuicTransportChannel> CHANNEL =
            AttributeKey.valueOf(QuicServerTransport.class, "channel");

    private final InetSocketAddress address;
    private final Supplier<List<InetAddress>> localAddresses;
    private final ServerIdentity identity;
    private final long timeoutNanos;
    private final RoomThreadPool workers;
    private final ExecutorService blocking = Executors.newCachedThreadPool(RoomThreadPool.threads("mecs-login", true));
    private final EventLoopGroup loop = Sockets.newLoop("mecs-server", false);

    public QuicServerTransport(InetSocketAddress address, ServerIdentity identity, int threads, long timeoutNanos) {
        this(address, QuicServerTransport::interfaceAddresses, identity, threads, timeoutNanos);
    }

    /** {@code localAddresses} gives the addresses of this machine, for which the wildcard address stands. */
    public QuicServerTransport(
            InetSocketAddress address,
            Supplier<List<InetAddress>> localAddresses,
            ServerIdentity identity,
            int threads,
            long timeoutNanos) {
        this.address = address;
        this.localAddresses = localAddresses;
        this.identity = identity;
        this.timeoutNanos = timeoutNanos;
        workers = new RoomThreadPool(threads);
    }

    @Override
    public InetSocketAddress open(Acceptor acceptor, TrafficCounters traffic) throws IOException {
        Sockets.requireNative();
        // Netty picks a key by TLS 1.2's names for the client's ciphers, none of which stands for Ed25519.
        String keyType = identity.key().getAlgorithm();
        QuicSslContext tls = QuicSslContextBuilder.forServer(
                        identity.key(), null, identity.chain().toArray(X509Certificate[]::new))
                .option(BoringSSLContextOption.SERVER_KEY_TYPES, Map.of("ECDHE_ECDSA", keyType, "ECDHE_RSA", keyType))
                .applicationProtocols(Sockets.APPLICATION_PROTOCOL)
                .build();
        ChannelFuture bound = bootstrap(tls, acceptor, traffic).bind(address).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(
                    "The server cannot listen on UDP " + ProtocolText.address(address) + ": "
                            + bound.cause().getMessage(),
                    bound.cause());
        }
        int port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
        if (address.getAddress().isAnyLocalAddress()) {
            bindEachAddress(bound.channel(), port, () -> bootstrap(tls, acceptor, traffic));
        }
        return new InetSocketAddress(address.getAddress(), port);
    }

    /**
     * A wildcard socket answers from whichever address the system prefers, and a client's router drops an answer from
     * another address than it asked. Java cannot set a packet's source, so each address gets a socket too. The wildcard
     * one serves any that cannot be bound. The port is shared only meanwhile, so that a second server is still refused
     * it.
     */
    private void bindEachAddress(Channel wildcard, int port, Supplier<Bootstrap> bootstraps) {
        List<Channel> sockets = new ArrayList<>(List.of(wildcard));
        wildcard.config().setOption(ChannelOption.SO_REUSEADDR, true);
        for (InetAddress local : localAddresses.get()) {
            ChannelFuture bound = bootstraps
                    .get()
                    .option(ChannelOption.SO_REUSEADDR, true)
                    .bind(local, port)
                    .awaitUninterruptibly();
            if (bound.isSuccess()) sockets.add(bound.channel());
        }
        sockets.forEach(socket -> socket.config().setOption(ChannelOption.SO_REUSEADDR, false));
    }

    /** Link-local addresses are left out: the system answers from the right one, and a host may have hundreds. */
    private static List<InetAddress> interfaceAddresses() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(local -> !local.isLinkLocalAddress())
                    .distinct()
                    .toList();
        } catch (SocketException theyCannotBeListed) {
            return List.of();
        }
    }

    private Bootstrap bootstrap(QuicSslContext tls, Acceptor acceptor, TrafficCounters traffic) {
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
        return Sockets.bootstrap(loop, codec, traffic, cause -> {});
    }

    private static final class Connections extends ChannelInitializer<QuicChannel> {
        private final Acceptor acceptor;

        Connections(Acceptor acceptor) {
            this.acceptor = acceptor;
        }

        @Override
        protected void initChannel(QuicChannel connection) {
            QuicTransportChannel channel = new QuicTransportChannel(
                    connection.eventLoop(), (InetSocketAddress) connection.remoteSocketAddress());
            connection.attr(CHANNEL).set(channel);
            channel.attach(connection);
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
