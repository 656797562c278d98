package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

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
 * lost, doubled and reordered. The stream keeps its promises as QUIC does: a loss only holds it up for a round trip.
 */
final class SimulatedNetwork implements AutoCloseable {
    static final long MILLI = 1_000_000;
    static final long FRAME = 1_000_000_000 / 60;

    private record Event(long time, long order, Runnable task) {}

    double loss;
    double duplication;
    long latency = MILLI;
    long jitter;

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
    private ServerTransport.Acceptor acceptor;
    private long now;
    private long order;

    SimulatedNetwork(long seed) {
        random = new Random(seed);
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
                connection.send(RecordKind.WELCOME, new Welcome(1, 0).encode());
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
            End client = new End(true);
            client.peer = new End(false);
            client.peer.peer = client;
            at(now + trip(), () -> knock(client));
            return client;
        }

        private void knock(End client) {
            if (client.ended || acceptor == null) {
                client.peer.end();
                client.end();
            } else if (down || !acceptor.canAccept(InetAddress.getLoopbackAddress())) {
                at(now + 100 * MILLI, () -> knock(client));
            } else {
                acceptor.accept(client.peer);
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

    private final class End implements TransportChannel {
        private final InetSocketAddress remote = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
        private final ReceiveBuffer receiveBuffer = new ReceiveBuffer();
        private final Queue<byte[]> stream = new ArrayDeque<>();
        private final boolean isClient;
        private End peer;
        private boolean open;
        private boolean ended;
        private boolean broken;
        private long unsent;
        private long lastArrival;

        End(boolean isClient) {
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
                int split = random.nextInt(bytes.length + 1);
                carry(Arrays.copyOf(bytes, split));
                carry(Arrays.copyOfRange(bytes, split, bytes.length));
            }
        }

        private void carry(byte[] bytes) {
            long arrival = now + trip();
            for (int retries = 0; retries < 3 && random.nextDouble() < loss; retries++) {
                arrival += 2 * trip();
            }
            lastArrival = Math.max(lastArrival, arrival);
            at(lastArrival, () -> {
                // A stream has no gaps: what follows something that was lost for good is lost too.
                broken |= down;
                if (!broken && !peer.ended) {
                    unsent -= bytes.length;
                    peer.receiveBuffer.deliverStream(bytes);
                }
            });
        }

        @Override
        public void writeDatagram(byte[] datagram) {
            assertThat(datagram.length).isAtMost(MAX_DATAGRAM);
            Runnable delivery = () -> {
                if (!down && !peer.ended) peer.receiveBuffer.deliverDatagram(datagram, now);
            };
            if (!isClient) toClients.writeBytes(datagram);
            if (!open || ended || (!isClient && interceptor.test(datagram, delivery))) return;
            for (int copies = random.nextDouble() < duplication ? 2 : 1; copies > 0; copies--) {
                if (random.nextDouble() >= loss) at(now + trip(), delivery);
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
                if (!down) peer.end();
            });
        }

        void end() {
            ended = true;
            ends.remove(this);
            receiveBuffer.end(CloseReason.lost("The simulated connection broke."));
        }
    }
}
