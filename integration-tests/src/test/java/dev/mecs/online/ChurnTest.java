package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Connections that come and go leave nothing behind. {@code -Dmecs.connections=100000} makes a long run of it. */
class ChurnTest {
    private static final int CONNECTIONS = Integer.getInteger("mecs.connections", 100);
    private static final int ROOMS = 8;
    private static final int CALLERS = 48;
    // The JVM opens jars and takes memory of its own meanwhile.
    private static final int FILE_SLACK = 20;
    private static final long MEMORY_SLACK = 32 << 20;
    // The JDK's socket keeps the last address that it heard from, and the last that it sent to.
    private static final int CACHED_ADDRESSES = 2;

    // One object that each end of a connection holds for as long as it is itself held.
    private final Queue<WeakReference<Object>> traces = new ConcurrentLinkedQueue<>();
    private final Server.Builder builder = Server.builder(Bazaar.builder()).authenticator(login -> {
        traces.add(new WeakReference<>(login.address()));
        return "";
    });

    private void visit(Client.Builder client, int number) {
        String token = "token-" + number;
        traces.add(new WeakReference<>(token));
        try (Guest guest = Guest.join(client.room("room-" + number % ROOMS).credentials(token))) {
            guest.call();
            guest.frame();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int remembered() {
        System.gc();
        traces.removeIf(trace -> trace.refersTo(null));
        return traces.size();
    }

    private static boolean isEmpty(Server server) {
        return server.stats().connections() == 0 && server.stats().players() == 0;
    }

    /** The heap as the collection left it, since the present usage counts the buffers that threads have taken since. */
    private static long memory() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getType() == MemoryType.HEAP)
                        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                        .sum()
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum();
    }

    private static long openFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }

    private static boolean hasNoThreadsBut(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .allMatch(thread -> before.contains(thread) || !thread.getName().startsWith("mecs-"));
    }

    @Test
    void onTheSimulatedNetwork() throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Server server = network.start(builder);
            visit(network.client(), 0);
            long memory = memory();
            for (int number = 1; number < CONNECTIONS; number++) {
                visit(network.client(), number);
                network.toClients.reset();
            }
            network.pass(Duration.ofSeconds(3).toNanos());
            assertThat(isEmpty(server)).isTrue();
            assertThat(server.rooms()).isNotEmpty();
            Loopback.until(() -> remembered() == 0);
            assertThat(memory()).isLessThan(memory + MEMORY_SLACK);
        }
    }

    @Test
    void overQuic() throws IOException {
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        try (Server server = Loopback.server(builder).start()) {
            visit(Loopback.client(server), 0);
            long memory = memory();
            long files = openFiles();
            AtomicInteger next = new AtomicInteger(1);
            Runnable caller = () -> {
                for (int number = next.getAndIncrement(); number < CONNECTIONS; number = next.getAndIncrement()) {
                    visit(Loopback.client(server), number);
                }
            };
            IntStream.range(0, CALLERS)
                    .mapToObj(unused -> CompletableFuture.runAsync(caller, task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            Loopback.until(() -> isEmpty(server) && openFiles() <= files + FILE_SLACK);
            Loopback.until(() -> remembered() <= CACHED_ADDRESSES);

            assertThat(memory()).isLessThan(memory + MEMORY_SLACK);
            assertThat(server.stats().refusedClients() + server.stats().droppedClients())
                    .isEqualTo(0);
        }
        Loopback.until(() -> hasNoThreadsBut(threads));
    }
}
