package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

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
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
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
final class SimulatedNetwork implements AutoCloseable {
    static final long MILLI = 1_000_000;
    static final long FRAME = 1_000_000_000 / 60;

    /** What QUIC adds to each packet. */
    private static final int QUIC_BYTES = 32;

    /** The least that QUIC waits, beyond a round trip, before it takes a packet for lost. */
    private static final long ACK_DELAY = 25 * MILLI;

    private record Event(long time, long order, Runnable task) {}

    double loss;
    double duplication;
    long latency = MILLI;
    long jitter;

    /** How long each run of losses lasts, or 0 if packets are lost one by one. */
    long burst;

    /** The rate of a bottleneck in each direction, or 0 for none. */
    int bytesPerSecond;

    /** What may wait at the bottleneck. */
    int queueBytes = 256_000;

    /** The UDP payload that servers have sent, with what QUIC would add. */
    long bytesToClients;

    /** Whether the path carries nothing at all. */
    boolean down;

    /** Sees each datagram for a client, with what delivers it, and gives true to keep it from going its usual way. */
    BiPredicate<byte[], Runnable> interceptor = (datagram, delivery) -> false;

    /** All that servers have sent. */
    final ByteArrayOutputStream toClients = new ByteArrayOutputStream();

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

    SimulatedNetwork(long seed) {
        random = new Random(seed);
        upward = new OneWayPath(random, 0);
        downward = new OneWayPath(random, 0);
    }

    Server start(Server.Builder builder) throws IOException {
        return own(Transports.start(builder, new Host()));
    }

    Client.Builder client() {
        return Transports.use(Client.builder("simulated"), Host::new);
    }

    Guest join() throws IOException {
        return own(Guest.join(client()));
    }

    /** Closes it with this network. */
    <T extends AutoCloseable> T own(T thing) {
        owned.add(0, thing);
        return thing;
    }

    /** A transport for a test that speaks the protocol itself. */
    ClientTransport transport() {
        return new Host();
    }

    /** Becomes a server that welcomes every client as player 1, and then follows the script. */
    void impersonateServer(Consumer<Connection> script) {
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

    long now() {
        return now;
    }

    /** Stops the clock's events for a while, as a long tick does. */
    void stall(long nanos) {
        now += nanos;
    }

    void pass(long nanos) {
        runUntil(now + nanos, () -> false);
    }

    /** Lets the time of that many frames pass, with a frame for each guest. */
    void frames(int count, Guest... guests) {
        for (int i = 0; i < count; i++) {
            pass(FRAME);
            Arrays.stream(guests).forEach(Guest::frame);
        }
    }

    void until(BooleanSupplier condition, Guest... guests) {
        for (int frame = 0; !condition.getAsBoolean(); frame++) {
            assertWithMessage("Frames waited").that(frame).isLessThan(60 * 120);
            frames(1, guests);
        }
    }

    /** Pauses the room, and waits until each guest sees just what it should. */
    void converge(Room room, Guest... guests) {
        room.runner().pause();
        for (Guest guest : guests) {
            Sight expected = Sight.of(room.simulation(), guest.view.player());
            until(
                    () -> !guest.reason().isEmpty()
                            || (guest.view.tickNumber() == room.simulation().tickNumber()
                                    && Sight.of(guest.view).equals(expected)),
                    guests);
            assertThat(guest.reason()).isEmpty();
        }
        room.runner().resume();
    }

    /** Breaks every connection, with all that is on its way. */
    void cut() {
        List.copyOf(ends).forEach(End::end);
    }

    /**
     * Gives every client a new address, from which the server does not hear its connections so far. With Netty's QUIC
     * the client may still hear the server.
     */
    void changeAddresses(boolean stillHearing) {
        ends.forEach(end -> end.stranded |= end.isClient || !stillHearing);
    }

    /** How long a packet from the server would now wait at the bottleneck. */
    long queueDelay() {
        return downward.queueDelay(now);
    }

    /** Sends a packet of other traffic towards the clients, and tells its sender a round trip later if it arrived. */
    void sendOther(int bytes, Consumer<Boolean> onOutcome) {
        long transit = downward.transit(conditions(), bytes, now);
        boolean arrives = transit != OneWayPath.DROPPED;
        at(now + (arrives ? transit : queueDelay() + trip()) + trip(), () -> onOutcome.accept(arrives));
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
                packet.arrived = arrives(packet.bytes.length);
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
