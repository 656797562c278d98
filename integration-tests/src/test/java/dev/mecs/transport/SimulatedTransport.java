package dev.mecs.transport;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.impair.OneWayPath;
import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.ReceiveBuffer;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import dev.mecs.runtime.internal.net.protocol.TransportChannel;
import dev.mecs.runtime.internal.net.protocol.Welcome;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A transport, a clock and a scheduler on the test's own thread, in which a seed decides everything. Datagrams are
 * lost, doubled and reordered. The stream keeps its promises as QUIC does: a loss only holds it up until it is sent
 * again. Each direction is one path, which all clients share.
 */
public class SimulatedTransport implements AutoCloseable {
    public static final long MILLI = 1_000_000;
    public static final long FRAME = 1_000_000_000 / 60;

    /** What QUIC adds to each packet. */
    private static final int QUIC_BYTES = 32;

    /** The least that QUIC waits, beyond a round trip, before it takes a packet for lost. */
    private static final long ACK_DELAY = 25 * MILLI;

    // Kinds of datagram.
    private static final int FRAGMENT = 1;
    private static final int COPY = 2;

    private record Event(long time, long order, Runnable task) {}

    public double loss;
    public double duplication;
    public long latency = MILLI;
    public long jitter;

    /** How long each run of losses lasts, or 0 if packets are lost one by one. */
    public long burst;

    /** The rate of a bottleneck in each direction, or 0 for none. */
    public int bytesPerSecond;

    /** What may wait at the bottleneck. */
    public int queueBytes = 256_000;

    /** The UDP payload that servers have sent, with what QUIC would add. */
    public long bytesToClients;

    /** Whether the path carries nothing at all. */
    public boolean down;

    /** Whether streams and their copies are held up, while other datagrams pass. */
    public boolean streamsStalled;

    /** How many chained deltas servers have sent. */
    public int chainedDeltas;

    /** Sees each datagram for a client, with what delivers it, and gives true to keep it from going its usual way. */
    public BiPredicate<byte[], Runnable> interceptor = (datagram, delivery) -> false;

    /** All that servers have sent. */
    public final ByteArrayOutputStream toClients = new ByteArrayOutputStream();

    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
    private final List<End> ends = new ArrayList<>();
    private final List<AutoCloseable> owned = new ArrayList<>();
    private final Random random;
    private final OneWayPath upward;
    private final OneWayPath downward;
    private ServerTransport.Acceptor acceptor;
    private long now;
    private long order;

    public SimulatedTransport(long seed) {
        random = new Random(seed);
        upward = new OneWayPath(random, 0);
        downward = new OneWayPath(random, 0);
    }

    public Server start(Server.Builder builder) throws IOException {
        return own(Transports.start(builder, new Host()));
    }

    public Client.Builder client() {
        return Transports.use(Client.builder("simulated"), Host::new);
    }

    /** Closes it with this network. */
    public <T extends AutoCloseable> T own(T thing) {
        owned.add(0, thing);
        return thing;
    }

    /** A transport for a test that speaks the protocol itself. */
    public ClientTransport transport() {
        return new Host();
    }

    /** Becomes a server that welcomes every client as player 1, and then follows the script. */
    public void impersonateServer(Consumer<Connection> script) {
        acceptor = new ServerTransport.Acceptor() {
            @Override
            public boolean canAccept(InetAddress from) {
                return true;
            }

            @Override
            public void accept(TransportChannel channel) {
                Connection connection = new Connection(channel, new Host(), new TrafficCounters());
                connection.send(RecordKind.WELCOME, new Welcome(1, 0, null).encode());
                at(now, () -> {
                    script.accept(connection);
                    channel.flush();
                });
            }
        };
    }

    public long now() {
        return now;
    }

    /** Stops the clock's events for a while, as a long tick does. */
    public void stall(long nanos) {
        now += nanos;
    }

    public void pass(long nanos) {
        runUntil(now + nanos, () -> false);
    }

    /** Breaks every connection, with all that is on its way. */
    public void cut() {
        List.copyOf(ends).forEach(End::end);
    }

    /**
     * Gives every client a new address, from which the server does not hear its connections so far. With Netty's QUIC
     * the client may still hear the server.
     */
    public void changeAddresses(boolean stillHearing) {
        ends.forEach(end -> end.stranded |= end.isClient || !stillHearing);
    }

    /** How long a packet from the server would now wait at the bottleneck. */
    public long queueDelay() {
        return downward.queueDelay(now);
    }

    /** Sends a packet of other traffic towards the clients, and tells its sender a round trip later if it arrived. */
    public void sendOther(int bytes, Consumer<Boolean> onOutcome) {
        long transit = downward.transit(conditions(), bytes, now);
        boolean arrives = transit != OneWayPath.DROPPED;
        at(now + (arrives ? transit : queueDelay() + trip()) + trip(), () -> onOutcome.accept(arrives));
    }

    private static boolean startsChainedDelta(byte[] datagram) {
        ByteReader in = new ByteReader(datagram, 0, datagram.length);
        try {
            if (in.fixed(1) != FRAGMENT) return false;
            // The datagram's number, the delta's, and its count of fragments.
            for (int i = 0; i < 3; i++) in.varint();
            boolean isFirst = in.varint() == 0;
            in.flag();
            return isFirst && in.remaining() > 0 && DeltaHeader.isChained(in.bytes(in.remaining()));
        } catch (IllegalArgumentException damaged) {
            // A fuzzer's datagram must still reach the client.
            return false;
        }
    }

    private Conditions conditions() {
        return new Conditions(latency, jitter, loss, burst, bytesPerSecond, queueBytes);
    }

    private void runUntil(long time, BooleanSupplier done) {
        while (!done.getAsBoolean() && !events.isEmpty() && events.peek().time <= time) {
            Event event = events.poll();
            now = Math.max(now, event.time);
            event.task.run();
        }
        if (!done.getAsBoolean()) now = Math.max(now, time);
    }

    private void at(long time, Runnable task) {
        events.add(new Event(Math.max(now, time), order++, task));
    }

    private long trip() {
        return latency + (long) (random.nextDouble() * jitter);
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable thing : owned) {
            thing.close();
        }
    }

    private final class Host implements ServerTransport, ClientTransport {
        private boolean closed;
        private boolean listening;

        @Override
        public InetSocketAddress open(Acceptor given, TrafficCounters traffic) {
            acceptor = given;
            listening = true;
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
        }

        @Override
        public TransportChannel connect(TrafficCounters traffic) {
            End client = new End(true, traffic);
            client.peer = new End(false, new TrafficCounters());
            client.peer.peer = client;
            at(now + trip(), () -> knock(client));
            return client;
        }

        private void knock(End client) {
            if (client.ended || acceptor == null) {
                client.peer.end();
                client.end();
            } else if (down || client.stranded || !acceptor.canAccept(InetAddress.getLoopbackAddress())) {
                at(now + 100 * MILLI, () -> knock(client));
            } else {
                acceptor.accept(client.peer);
                client.traffic.bytesReceived.add(QUIC_BYTES);
                client.open();
                client.peer.open();
            }
        }

        @Override
        public String fingerprint() {
            return "simulated";
        }

        @Override
        public void offload(Runnable task) {
            schedule(task, 0);
        }

        @Override
        public long now() {
            return now;
        }

        @Override
        public void schedule(Runnable task, long delayNanos) {
            at(now + delayNanos, () -> {
                if (!closed) task.run();
            });
        }

        @Override
        public boolean await(CompletableFuture<?> done, long nanos) {
            runUntil(now + Math.min(nanos, TimeUnit.MINUTES.toNanos(10)), done::isDone);
            return done.isDone();
        }

        @Override
        public void close() {
            closed = true;
            if (listening) {
                acceptor = null;
                cut();
            }
        }
    }

    /** A part of a stream, which is delivered once it and all before it have arrived. */
    private static final class Packet {
        final byte[] bytes;
        boolean arrived;

        Packet(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    private final class End implements TransportChannel {
        private final InetSocketAddress remote = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
        private final ReceiveBuffer receiveBuffer = new ReceiveBuffer();
        private final Queue<byte[]> stream = new ArrayDeque<>();
        private final Queue<Packet> travelling = new ArrayDeque<>();
        private final boolean isClient;
        private final TrafficCounters traffic;
        private End peer;
        private boolean stranded;
        private boolean open;
        private boolean ended;
        private long unsent;

        End(boolean isClient, TrafficCounters traffic) {
            this.traffic = traffic;
            this.isClient = isClient;
            ends.add(this);
        }

        void open() {
            open = true;
            flush();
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
            if (!isClient) toClients.writeBytes(bytes);
            unsent += bytes.length;
            stream.add(bytes);
        }

        @Override
        public void flush() {
            while (open && !stream.isEmpty()) {
                byte[] bytes = stream.poll();
                for (int from = 0, to; from < bytes.length; from = to) {
                    to = Math.min(bytes.length, from + 1 + random.nextInt(2 * Math.min(bytes.length, MAX_DATAGRAM)));
                    to = Math.min(to, from + MAX_DATAGRAM);
                    Packet packet = new Packet(Arrays.copyOfRange(bytes, from, to));
                    travelling.add(packet);
                    carry(packet);
                }
            }
        }

        private long transit(int bytes) {
            if (!isClient) bytesToClients += bytes + QUIC_BYTES;
            return (isClient ? upward : downward).transit(conditions(), bytes + QUIC_BYTES, now);
        }

        /** Whether a packet reaches the other end, whose QUIC then acknowledges it. */
        private boolean arrives(int bytes) {
            if (down || stranded || peer.ended) return false;
            peer.traffic.bytesReceived.add(bytes + QUIC_BYTES);
            traffic.bytesReceived.add(QUIC_BYTES);
            // The acknowledgement always arrives, but takes its room on the path.
            peer.transit(0);
            return true;
        }

        private void carry(Packet packet) {
            Runnable again = () -> {
                if (!ended && !peer.ended) at(now + 2 * trip() + ACK_DELAY, () -> carry(packet));
            };
            long transit = transit(packet.bytes.length);
            if (transit == OneWayPath.DROPPED) {
                again.run();
                return;
            }
            at(now + transit, () -> {
                packet.arrived = !streamsStalled && arrives(packet.bytes.length);
                if (!packet.arrived) again.run();
                while (!travelling.isEmpty() && travelling.peek().arrived) {
                    byte[] bytes = travelling.poll().bytes;
                    unsent -= bytes.length;
                    peer.receiveBuffer.deliverStream(bytes);
                }
            });
        }

        @Override
        public void writeDatagram(byte[] datagram) {
            assertThat(datagram.length).isAtMost(MAX_DATAGRAM);
            Runnable delivery = () -> {
                if (arrives(datagram.length)) peer.receiveBuffer.deliverDatagram(datagram, now);
            };
            if (!isClient) toClients.writeBytes(datagram);
            if (!isClient && startsChainedDelta(datagram)) chainedDeltas++;
            if (streamsStalled && datagram[0] == COPY) return;
            if (!open || ended || (!isClient && interceptor.test(datagram, delivery))) return;
            for (int copies = random.nextDouble() < duplication ? 2 : 1; copies > 0; copies--) {
                long transit = transit(datagram.length);
                if (transit != OneWayPath.DROPPED) at(now + transit, delivery);
            }
        }

        @Override
        public long unsent() {
            return unsent;
        }

        @Override
        public void close() {
            at(now, this::end);
            at(now + trip(), () -> {
                if (!down && !stranded) peer.end();
            });
        }

        void end() {
            ended = true;
            ends.remove(this);
            receiveBuffer.end(CloseReason.lost("The simulated connection broke."));
        }
    }
}
