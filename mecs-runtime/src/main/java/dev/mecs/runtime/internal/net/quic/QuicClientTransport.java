package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import dev.mecs.runtime.internal.net.protocol.TransportChannel;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.quic.BoringSSLContextOption;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicSslEngine;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Opens QUIC connections to one server, each on a socket of its own. All clients in a process share one event loop,
 * which stops when the last is closed.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failures arrive in the transport channel's receive buffer.
public final class QuicClientTransport implements ClientTransport {
    private static final int LOOP_LINGER_SECONDS = 1;

    private static @Nullable EventLoopGroup shared;
    private static int users;

    private final InetSocketAddress server;
    private final ServerAddresses addresses;
    private final Verifier verifier;
    private final QuicSslContext tls;
    private final long timeoutNanos;
    private final EventLoop loop;
    private final AtomicBoolean closed = new AtomicBoolean();
    private Conditions simulated = Conditions.PERFECT;

    /** An address that is unresolved is looked up now, and again for each later connection. */
    public QuicClientTransport(InetSocketAddress server, Verifier verifier, long timeoutNanos) throws IOException {
        Sockets.requireNative();
        this.server = server;
        addresses = new ServerAddresses(server);
        this.verifier = verifier;
        this.timeoutNanos = timeoutNanos;
        tls = QuicSslContextBuilder.forClient()
                .trustManager(verifier)
                .option(BoringSSLContextOption.SIGNATURE_ALGORITHMS, KeyKinds.TLS_SIGNATURES.toArray(String[]::new))
                .endpointIdentificationAlgorithm("HTTPS")
                .applicationProtocols(Sockets.APPLICATION_PROTOCOL)
                .build();
        loop = acquire();
    }

    /** Adds these conditions to those of the real network. It is called before the first connection. */
    public QuicClientTransport simulate(Conditions conditions) {
        simulated = conditions;
        return this;
    }

    private static synchronized EventLoop acquire() {
        if (shared == null) {
            shared = Sockets.newLoop("mecs-client", true);
        }
        users++;
        return shared.next();
    }

    private static synchronized void release() {
        if (--users == 0 && shared != null) {
            shared.shutdownGracefully(0, 1, TimeUnit.SECONDS);
            shared = null;
        }
    }

    @Override
    public TransportChannel connect(TrafficCounters traffic) {
        QuicTransportChannel channel = new QuicTransportChannel(loop, server);
        new Connector(loop, channel, address -> attempt(address, traffic)).start(addresses);
        return channel;
    }

    private ConnectionAttempt attempt(InetSocketAddress address, TrafficCounters traffic) {
        QuicSslEngine engine = tls.newEngine(ByteBufAllocator.DEFAULT, addresses.hostName(), server.getPort());
        return new ConnectionAttempt(loop, address, engine, verifier, traffic, simulated, timeoutNanos);
    }

    @Override
    public long now() {
        return System.nanoTime();
    }

    @Override
    public void schedule(Runnable task, long delayNanos) {
        if (!closed.get()) {
            loop.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
        }
    }

    /** The event loop is kept for a moment, to send the last packets and to serve a client that follows. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            loop.schedule(QuicClientTransport::release, LOOP_LINGER_SECONDS, TimeUnit.SECONDS);
        }
    }
}
