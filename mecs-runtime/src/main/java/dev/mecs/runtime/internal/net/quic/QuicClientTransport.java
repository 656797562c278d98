package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import dev.mecs.runtime.internal.net.protocol.TransportChannel;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Opens QUIC connections to one server, each on a socket of its own. All clients in a process share one event loop,
 * which stops when the last is closed.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failures arrive in the transport channel's receive buffer.
public final class QuicClientTransport implements ClientTransport {
    private static final int CONNECTION_ID_SIZE = 8;
    private static final int LOOP_LINGER_SECONDS = 1;

    private static @Nullable EventLoopGroup shared;
    private static int users;

    private final InetSocketAddress server;
    private final Verifier verifier;
    private final QuicSslContext tls;
    private final long timeoutNanos;
    private final EventLoop loop;
    private final AtomicBoolean closed = new AtomicBoolean();
    private Conditions simulated = Conditions.PERFECT;

    public QuicClientTransport(InetSocketAddress server, Verifier verifier, long timeoutNanos) throws IOException {
        Sockets.requireNative();
        this.server = server;
        this.verifier = verifier;
        this.timeoutNanos = timeoutNanos;
        tls = QuicSslContextBuilder.forClient()
                .trustManager(verifier)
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
        ChannelHandler codec = Sockets.configure(new QuicClientCodecBuilder(), timeoutNanos)
                .localConnectionIdLength(CONNECTION_ID_SIZE)
                .sslEngineProvider(quic -> tls.newEngine(quic.alloc(), server.getHostString(), server.getPort()))
                .build();
        // The socket is connected, since only then does it report that nothing listens at the other end.
        ChannelFuture socket = Sockets.bootstrap(loop, codec, traffic, cause -> fail(channel, cause))
                .connect(server);
        channel.receiveBuffer().ended().thenRun(() -> loop.execute(socket.channel()::close));
        socket.addListener(opened -> {
            if (opened.isSuccess()) {
                openConnection(socket.channel(), channel);
            } else {
                fail(channel, opened.cause());
            }
        });
        return channel;
    }

    private void openConnection(Channel socket, QuicTransportChannel channel) {
        if (!simulated.equals(Conditions.PERFECT)) {
            socket.pipeline().addFirst(new ImpairedSocket(simulated));
        }
        QuicChannel.newBootstrap(socket)
                .remoteAddress(server)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                .handler(new ChannelInitializer<QuicChannel>() {
                    @Override
                    protected void initChannel(QuicChannel connection) {
                        channel.attach(connection);
                    }
                })
                .connect()
                .addListener(connected -> {
                    if (connected.getNow() instanceof QuicChannel connection) {
                        openStream(connection, channel);
                    } else {
                        fail(channel, connected.cause());
                    }
                });
    }

    private void openStream(QuicChannel connection, QuicTransportChannel channel) {
        connection
                .closeFuture()
                .addListener(lost -> channel.receiveBuffer().end(CloseReason.lost("The connection was lost.")));
        connection.createStream(QuicStreamType.BIDIRECTIONAL, new ChannelInitializer<QuicStreamChannel>() {
            @Override
            protected void initChannel(QuicStreamChannel stream) {
                channel.attachStream(stream);
            }
        });
    }

    private void fail(QuicTransportChannel channel, Throwable cause) {
        String refusal = verifier.refusal();
        if (refusal != null) {
            channel.receiveBuffer().end(CloseReason.fault(refusal));
        } else if (cause instanceof PortUnreachableException) {
            channel.receiveBuffer().end(CloseReason.lost("Nothing listens on that UDP port."));
        } else {
            channel.receiveBuffer().end(CloseReason.lost(ProtocolText.sanitize("The connection failed: " + cause)));
        }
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
