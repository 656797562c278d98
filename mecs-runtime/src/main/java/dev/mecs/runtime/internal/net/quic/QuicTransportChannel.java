package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.ReceiveBuffer;
import dev.mecs.runtime.internal.net.protocol.TransportChannel;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link TransportChannel} as a QUIC connection with one stream. Other threads only queue what they send,
 * and only the event loop touches Netty's channels.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write or a close that fails shows as the connection's end.
final class QuicTransportChannel implements TransportChannel {
    private final EventLoop loop;
    private final InetSocketAddress remote;
    private final ReceiveBuffer receiveBuffer = new ReceiveBuffer();
    private final Queue<byte[]> writes = new ConcurrentLinkedQueue<>();
    private final Queue<byte[]> datagrams = new ConcurrentLinkedQueue<>();
    private final AtomicLong unsent = new AtomicLong();
    private final AtomicBoolean flushing = new AtomicBoolean();
    private final Runnable drain = this::drain;
    private @Nullable QuicChannel connection;
    private @Nullable QuicStreamChannel stream;
    private boolean closed;

    QuicTransportChannel(EventLoop loop, InetSocketAddress remote) {
        this.loop = loop;
        this.remote = remote;
    }

    /** Called on the loop, when the connection is made. */
    void attach(QuicChannel channel) {
        connection = channel;
        channel.pipeline().addLast(new Receiver(bytes -> receiveBuffer.deliverDatagram(bytes, System.nanoTime())));
        if (closed) closeNow();
        channel.closeFuture().addListener(lost -> receiveBuffer.end(CloseReason.lost("The connection was lost.")));
    }

    /** Like {@link #attach}, for the end that opens the stream. */
    void attachAsClient(QuicChannel channel) {
        attach(channel);
        channel.createStream(QuicStreamType.BIDIRECTIONAL, new ChannelInitializer<QuicStreamChannel>() {
            @Override
            protected void initChannel(QuicStreamChannel opened) {
                attachStream(opened);
            }
        });
    }

    /** Called on the loop, when the stream is opened. */
    void attachStream(QuicStreamChannel channel) {
        if (stream != null) {
            closeNow();
            return;
        }
        stream = channel;
        channel.pipeline().addLast(new Receiver(receiveBuffer::deliverStream));
        loop.execute(drain);
    }

    @Override
    public InetSocketAddress remote() {
        return remote;
    }

    @Override
    public ReceiveBuffer receiveBuffer() {
        return receiveBuffer;
    }

    @Override
    public void write(byte[] bytes) {
        unsent.addAndGet(bytes.length);
        writes.add(bytes);
    }

    @Override
    public void writeDatagram(byte[] datagram) {
        datagrams.add(datagram);
    }

    @Override
    public void flush() {
        // On the loop it is sent at once, so that it can share a packet with QUIC's acknowledgement.
        if (loop.inEventLoop()) {
            drain();
        } else if (flushing.compareAndSet(false, true)) {
            onLoop(drain);
        }
    }

    private void drain() {
        flushing.set(false);
        if (connection == null || stream == null) {
            return;
        }
        // Each is flushed alone, or QUIC would put a small fragment and its parity in one packet, to be lost together.
        for (byte[] next = datagrams.poll(); next != null; next = datagrams.poll()) {
            connection.writeAndFlush(direct(connection, next));
        }
        // The stream comes second, since nothing is read after a goodbye.
        if (!writes.isEmpty()) {
            for (byte[] next = writes.poll(); next != null; next = writes.poll()) {
                int length = next.length;
                stream.write(direct(stream, next)).addListener(done -> unsent.addAndGet(-length));
            }
            stream.flush();
        }
    }

    private static ByteBuf direct(Channel channel, byte[] bytes) {
        return channel.alloc().directBuffer(bytes.length).writeBytes(bytes);
    }

    @Override
    public long unsent() {
        return unsent.get();
    }

    @Override
    public void close() {
        onLoop(this::closeNow);
    }

    private void closeNow() {
        closed = true;
        if (connection != null) {
            connection.close(true, 0, Unpooled.EMPTY_BUFFER);
        }
        receiveBuffer.end(CloseReason.lost("The connection was closed."));
    }

    private void onLoop(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException stopped) {
            receiveBuffer.end(CloseReason.lost("The transport has stopped."));
        }
    }

    private final class Receiver extends ChannelInboundHandlerAdapter {
        private final Consumer<byte[]> target;

        Receiver(Consumer<byte[]> target) {
            this.target = target;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            // The connection's pipeline also gets each new stream, which is passed on.
            if (message instanceof ByteBuf buffer) {
                byte[] bytes = ByteBufUtil.getBytes(buffer);
                buffer.release();
                target.accept(bytes);
            } else {
                context.fireChannelRead(message);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            close();
        }
    }
}
