package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.internal.net.quic.QuicServerTransport;
import dev.mecs.runtime.internal.net.quic.SelfSigned;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import dev.mecs.testing.Jvm;
import dev.mecs.transport.Transports;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Wildcard addresses and host names. Clients run in a JVM whose names come from a hosts file, and never from DNS. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere, loopback may have only one IPv4 address.")
class AddressesTest {
    private static final int MIN_QUIC_PACKET = 1200;

    @Test
    void clientsFindTheirServer(@TempDir Path folder) throws Exception {
        Path hosts = Files.createFile(folder.resolve("hosts"));
        String[] cases = Arrays.stream(Case.values()).map(Case::name).toArray(String[]::new);

        String output = Jvm.current()
                .with("-Djdk.net.hosts.file=" + hosts, "-XX:TieredStopAtLevel=1")
                .run(Case.class, cases);

        assertThat(output.lines().toList()).containsAtLeastElementsIn(cases);
    }

    /** A connected socket, like a router, takes answers only from the address that it asked. */
    @Test
    void aWildcardServerAnswersFromTheAddressThatWasAskedAndSharesItsPortWithNobody() throws IOException {
        InetAddress second = InetAddress.getByName("127.0.0.2");
        QuicServerTransport transport = new QuicServerTransport(
                new InetSocketAddress(0), () -> List.of(second), SelfSigned.create(), 1, TimeUnit.MINUTES.toNanos(1));
        try (Server server = Transports.start(Server.builder(Bazaar.builder()), transport);
                DatagramSocket router = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                DatagramSocket rival = new DatagramSocket(null)) {
            InetSocketAddress asked =
                    new InetSocketAddress(second, server.address().getPort());
            // A first packet of a version that is reserved, to which a server answers with those that it has.
            byte[] packet = Arrays.copyOf(new byte[] {(byte) 0xC0, 0x0A, 0x0A, 0x0A, 0x0A, 8}, MIN_QUIC_PACKET);
            router.setSoTimeout(60_000);
            router.send(new DatagramPacket(packet, packet.length, asked));
            DatagramPacket answer = new DatagramPacket(packet, packet.length);
            router.receive(answer);

            assertThat(answer.getSocketAddress()).isEqualTo(asked);
            rival.setReuseAddress(true);
            assertThrows(IOException.class, () -> rival.bind(asked));
            assertThrows(IOException.class, server("127.0.0.3", asked.getPort())::start);
        }
    }

    enum Case {
        THE_WILDCARD_IS_REACHED_AT_EVERY_ADDRESS {
            @Override
            void run() throws IOException {
                for (String wildcard : hasIpv6() ? List.of("0.0.0.0", "::") : List.of("0.0.0.0")) {
                    try (Server server = server(wildcard, 0).start()) {
                        play(client("127.0.0.2", server));
                        play(client("127.0.0.1", server));
                        if (hasIpv6()) play(client("[::1]", server));
                    }
                }
            }
        },
        THE_WILDCARD_ITSELF_MEANS_THIS_MACHINE {
            @Override
            void run() throws IOException {
                for (String wildcard : hasIpv6() ? List.of("0.0.0.0", "::") : List.of("0.0.0.0")) {
                    try (Server server = server(wildcard, 0).start()) {
                        play(Loopback.client(server));
                        play(client(wildcard.equals("::") ? "[::]" : wildcard, server));
                        assertThat(server.address().getAddress()).isEqualTo(InetAddress.getByName(wildcard));
                    }
                }
            }
        },
        EACH_ADDRESS_OF_A_NAME_IS_TRIED {
            @Override
            void run() throws IOException {
                try (Server server = server("127.0.0.5", 0).start();
                        DatagramSocket silent = new DatagramSocket(at("127.0.0.2", server));
                        Server other = server("127.0.0.3", port(server)).start()) {
                    server("127.0.0.4", port(server)).start().close();
                    point("many.test", "127.0.0.2", "127.0.0.3", "127.0.0.4", "127.0.0.5");

                    play(client("many.test", server));

                    assertThat(other.rooms()).isEmpty();
                    DatagramPacket first = new DatagramPacket(new byte[2048], 2048);
                    silent.setSoTimeout(60_000);
                    silent.receive(first);
                    assertThat(first.getLength()).isAtLeast(MIN_QUIC_PACKET);
                }
            }
        },
        A_FAILURE_NAMES_EACH_ADDRESS {
            @Override
            void run() throws IOException {
                try (Server other = server("127.0.0.3", 0).start()) {
                    server("127.0.0.4", port(other)).start().close();
                    point("none.test", "127.0.0.3", "127.0.0.4");
                    Client.Builder client = client("none.test", other).pin("0".repeat(64));

                    String failure =
                            assertThrows(IOException.class, () -> play(client)).getMessage();

                    assertThat(failure).contains("At 127.0.0.3: The server's certificate has the fingerprint");
                    assertThat(failure).contains("At 127.0.0.4: Nothing listens on that UDP port.");
                    assertThat(assertThrows(UnknownHostException.class, () -> play(client("unknown.test", other))))
                            .hasMessageThat()
                            .isEqualTo("The host unknown.test is unknown.");
                }
            }
        },
        A_CLIENT_FOLLOWS_A_NAME_THAT_IS_REPOINTED {
            @Override
            void run() throws IOException {
                restart("a.test", "127.0.0.3", "127.0.0.3");
            }
        },
        A_CLIENT_RETURNS_WHILE_LOOKUPS_FAIL {
            @Override
            void run() throws IOException {
                restart("b.test", "127.0.0.2");
            }
        };

        abstract void run() throws IOException;

        public static void main(String[] names) throws IOException {
            for (String name : names) {
                valueOf(name).run();
                System.out.println(name);
            }
        }
    }

    /** The client gives up before the JDK's cache would forget the first address. */
    private static void restart(String name, String secondHost, String... pointedTo) throws IOException {
        Path saves = Files.createTempDirectory(hosts().getParent(), "saves");
        point(name, "127.0.0.2");
        Server first = server("127.0.0.2", 0).saveIn(saves).start();
        try (first;
                Guest guest = Guest.join(client(name, first).reconnectFor(Duration.ofSeconds(20)))) {
            guest.call();
            first.close();
            guest.call();
            point(name, pointedTo);
            try (Server second = server(secondHost, port(first)).saveIn(saves).start()) {
                Loopback.until(() -> guest.isAnswered() || !guest.reason().isEmpty(), guest);
                assertThat(guest.reason()).isEmpty();
                guest.checkCalls();
                assertThat(second.stats().connections()).isEqualTo(1);
            }
        }
    }

    private static void play(Client.Builder client) throws IOException {
        try (Guest guest = Guest.join(client)) {
            guest.call();
            Loopback.until(guest::isAnswered, guest);
            guest.checkCalls();
        }
    }

    private static Server.Builder server(String host, int port) {
        return Loopback.server(Server.builder(Bazaar.builder())).address(new InetSocketAddress(host, port));
    }

    private static Client.Builder client(String host, Server server) {
        return Client.builder(host + ":" + port(server))
                .pin(server.fingerprint())
                .timeout(Duration.ofSeconds(20));
    }

    private static InetSocketAddress at(String host, Server server) {
        return new InetSocketAddress(host, port(server));
    }

    private static int port(Server server) {
        return server.address().getPort();
    }

    private static boolean hasIpv6() throws IOException {
        return NetworkInterface.getByInetAddress(InetAddress.getByName("::1")) != null;
    }

    private static Path hosts() {
        return Path.of(System.getProperty("jdk.net.hosts.file"));
    }

    /** DNS ignores case and the JDK's reader of hosts files does not, so the file has every spelling. */
    private static void point(String name, String... addresses) throws IOException {
        String aliases = String.join(" ", spellings(name));
        Files.write(
                hosts(),
                Arrays.stream(addresses).map(address -> address + " " + aliases).toList());
    }

    private static List<String> spellings(String name) {
        if (name.isEmpty()) {
            return List.of("");
        }
        String first = name.substring(0, 1);
        return spellings(name.substring(1)).stream()
                .flatMap(rest -> Stream.of(first + rest, first.toUpperCase(Locale.ROOT) + rest))
                .distinct()
                .toList();
    }
}
