package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslEngine;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A QUIC handshake with one address, on a socket of its own. Only the event loop uses it. */
@SuppressWarnings("FutureReturnValueIgnored") // Failures complete failed().
final class ConnectionAttempt {
    private static final int CONNECTION_ID_SIZE = 8;

    private final InetSocketAddress server;
    private final QuicSslEngine tls;
    private final Verifier verifier;
    private final Conditions simulated;
    private final Bootstrap bootstrap;
    private final CompletableFuture<QuicChannel> connected = new CompletableFuture<>();
    private final CompletableFuture<CloseReason> failed = new CompletableFuture<>();
    private @Nullable Channel socket;
    private @Nullable QuicChannel connection;
    private boolean answered;

    ConnectionAttempt(
            EventLoop loop,
            InetSocketAddress server,
            QuicSslEngine tls,
            Verifier verifier,
            TrafficCounters traffic,
            Conditions simulated,
            long timeoutNanos) {
        this.server = server;
        this.tls = tls;
        this.verifier = verifier;
        this.simulated = simulated;
        ChannelHandler codec = Sockets.configure(new QuicClientCodecBuilder(), timeoutNanos)
                .localConnectionIdLength(CONNECTION_ID_SIZE)
                .sslEngineProvider(quic -> tls)
                .build();
        bootstrap = Sockets.bootstrap(loop, codec, traffic, this::fail);
    }

    InetSocketAddress server() {
        return server;
    }

    CompletableFuture<QuicChannel> connected() {
        return connected;
    }

    /** Completes if the handshake fails, or later if the socket does. */
    CompletableFuture<CloseReason> failed() {
        return failed;
    }

    /** Whether any packet has come back. */
    boolean hasAnswer() {
        return answered;
    }

    /** The socket is connected, since only then does it report that nothing listens at the other end. */
    void connect() {
        handshakeOn(bootstrap.connect(server));
    }

    /**
     * Repeats an attempt that has heard nothing, on a socket that is not connected. A server on the wildcard address
     * may answer from another of its addresses, which a connected socket drops. TLS proves who is answering.
     */
    void connectHearingAnySender(ConnectionAttempt silent) {
        handshakeOn(
                silent.socket != null && silent.socket.localAddress() instanceof InetSocketAddress local
                        ? bootstrap.bind(local.getAddress(), 0)
                        : bootstrap.bind(0));
    }

    private void handshakeOn(ChannelFuture opening) {
        socket = opening.channel();
        opening.addListener(opened -> {
            if (opened.isSuccess()) {
                handshake(opening.channel());
            } else {
                fail(opened.cause());
            }
        });
    }

    private void handshake(Channel open) {
        open.pipeline().addFirst(new Answers());
        if (!simulated.equals(Conditions.PERFECT)) {
            open.pipeline().addFirst(new ImpairedSocket(simulated));
        }
        QuicChannel.newBootstrap(open)
                .remoteAddress(server)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                .handler(new ChannelInitializer<QuicChannel>() {
                    @Override
                    protected void initChannel(QuicChannel made) {
                        connection = made;
                        made.pipeline().addLast(new HandshakeErrors());
                    }
                })
                .connect()
                .addListener(done -> {
                    if (done.getNow() instanceof QuicChannel made) {
                        made.pipeline().remove(HandshakeErrors.class);
                        connected.complete(made);
                    } else {
                        fail(done.cause());
                    }
                });
    }

    private void fail(Throwable cause) {
        String refusal = verifier.refusal(tls);
        if (refusal != null) {
            failed.complete(CloseReason.fault(refusal));
        } else if (cause instanceof PortUnreachableException) {
            failed.complete(CloseReason.lost("Nothing listens on that UDP port."));
        } else {
            failed.complete(CloseReason.lost(ProtocolText.sanitize("The connection failed: " + cause)));
        }
    }

    /** Tells a server that has begun the handshake, so that it does not count against its limits until the timeout. */
    void close() {
        if (connection != null && answered) connection.close(true, 0, Unpooled.EMPTY_BUFFER);
        if (socket != null) socket.close();
    }

    /** Shows QUIC each answer as coming from the address that was asked, since it would drop any other. */
    private final class Answers extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            DatagramPacket packet = (DatagramPacket) message;
            if (packet.sender().getPort() != server.getPort()) {
                packet.release();
                return;
            }
            answered = true;
            context.fireChannelRead(
                    packet.sender().equals(server)
                            ? packet
                            : new DatagramPacket(packet.content(), packet.recipient(), server));
        }
    }

    /** Without this handler, Netty would log them. */
    private final class HandshakeErrors extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            fail(cause);
        }
    }
}
