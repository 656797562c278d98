package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.impair.OneWayPath;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Delays and drops a socket's packets below QUIC, which therefore reacts as it would on such a network. */
@SuppressWarnings("FutureReturnValueIgnored") // A packet that cannot be sent is lost.
final class ImpairedSocket extends ChannelDuplexHandler {
    private final Conditions conditions;
    private final Direction inbound = new Direction();
    private final Direction outbound = new Direction();

    ImpairedSocket(Conditions conditions) {
        this.conditions = conditions;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object packet) {
        inbound.carry(
                context,
                (DatagramPacket) packet,
                due -> context.fireChannelRead(due).fireChannelReadComplete());
    }

    @Override
    public void write(ChannelHandlerContext context, Object packet, ChannelPromise promise) {
        promise.trySuccess();
        outbound.carry(context, (DatagramPacket) packet, context::writeAndFlush);
    }

    /** What has been sent is on its way, so a goodbye still arrives after the socket's owner has closed it. */
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        context.executor()
                .schedule(() -> context.close(promise), conditions.delay() + conditions.jitter(), TimeUnit.NANOSECONDS);
    }

    /** Packets keep their order, as they nearly always do on a real path: a late one holds up those behind it. */
    private final class Direction {
        private final OneWayPath path = new OneWayPath(new Random(), System.nanoTime());
        private final Queue<DatagramPacket> travelling = new ArrayDeque<>();
        private long lastArrival = System.nanoTime();

        void carry(ChannelHandlerContext context, DatagramPacket packet, Consumer<DatagramPacket> deliver) {
            long now = System.nanoTime();
            long transit = path.transit(conditions, packet.content().readableBytes(), now);
            if (transit == OneWayPath.DROPPED) {
                packet.release();
                return;
            }
            lastArrival = now + Math.max(transit, lastArrival - now);
            travelling.add(packet);
            Runnable arrive = () -> {
                DatagramPacket due = travelling.remove();
                if (context.channel().isOpen()) {
                    deliver.accept(due);
                } else {
                    due.release();
                }
            };
            context.executor().schedule(arrive, lastArrival - now, TimeUnit.NANOSECONDS);
        }
    }
}
