package dev.mecs.runtime.internal.net.impair;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Passes UDP packets between clients and a server on loopback, through one path with the given {@link Conditions}. Like
 * a NAT, it gives each client's socket an address of its own, and can forget them.
 */
public final class Relay implements AutoCloseable {
    private static final int MAX_PACKET = 2048;
    private static final int SOCKET_BUFFER = 4 << 20;

    private interface Handler {
        void handle(DatagramPacket packet) throws IOException;
    }

    private final DatagramSocket front = open();
    private final Map<SocketAddress, DatagramSocket> mappings = new HashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Relay::thread);
    private final OneWayPath up = new OneWayPath(new Random(1), System.nanoTime());
    private final OneWayPath down = new OneWayPath(new Random(2), System.nanoTime());
    private InetSocketAddress server;
    private Conditions conditions;
    private int dropped;

    public Relay(InetSocketAddress server, Conditions conditions) throws IOException {
        this.server = server;
        this.conditions = conditions;
        listen(front, this::fromClient);
    }

    /** Where clients connect to. */
    public InetSocketAddress address() {
        return (InetSocketAddress) front.getLocalSocketAddress();
    }

    public synchronized void server(InetSocketAddress other) {
        server = other;
    }

    public synchronized void conditions(Conditions other) {
        conditions = other;
    }

    public synchronized int dropped() {
        return dropped;
    }

    /** How long a packet from the server would now wait at the bottleneck, in nanoseconds. */
    public synchronized long queueDelay() {
        return down.queueDelay(System.nanoTime());
    }

    /** From now on the server sees every client at a new port, and what it sends to the old ones is lost. */
    public synchronized void changeAddresses() {
        mappings.values().forEach(DatagramSocket::close);
        mappings.clear();
    }

    private synchronized void fromClient(DatagramPacket packet) throws IOException {
        if (front.isClosed()) {
            return;
        }
        SocketAddress client = packet.getSocketAddress();
        DatagramSocket back = mappings.get(client);
        if (back == null) {
            back = open();
            mappings.put(client, back);
            listen(back, reply -> forward(reply, down, front, client));
        }
        forward(packet, up, back, server);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A packet that cannot be sent is lost.
    private synchronized void forward(DatagramPacket packet, OneWayPath path, DatagramSocket from, SocketAddress to) {
        long transit = path.transit(conditions, packet.getLength(), System.nanoTime());
        if (transit == OneWayPath.DROPPED || front.isClosed()) {
            dropped++;
            return;
        }
        packet.setSocketAddress(to);
        timer.schedule(
                () -> {
                    from.send(packet);
                    return true;
                },
                transit,
                TimeUnit.NANOSECONDS);
    }

    private static DatagramSocket open() throws IOException {
        DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        socket.setReceiveBufferSize(SOCKET_BUFFER);
        return socket;
    }

    private static void listen(DatagramSocket socket, Handler handler) {
        thread(() -> {
                    try {
                        while (true) {
                            DatagramPacket packet = new DatagramPacket(new byte[MAX_PACKET], MAX_PACKET);
                            socket.receive(packet);
                            handler.handle(packet);
                        }
                    } catch (IOException closed) {
                        socket.close();
                    }
                })
                .start();
    }

    private static Thread thread(Runnable task) {
        Thread thread = new Thread(task, "mecs-relay");
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public synchronized void close() {
        front.close();
        changeAddresses();
        timer.shutdownNow();
    }
}
