package game;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** Starts a window, a server, or both. */
public final class Main {
    private static final String USAGE = """
            Give one of these:
              no arguments            to play on this machine
              server ADDRESS PORT     to run a server. With 0.0.0.0 as the address, other machines can join
              HOST:PORT FINGERPRINT   to play on a server, which prints its fingerprint when it starts""";

    /** The game's settings and resources, for the server, prediction, the tests and mecs.jar. */
    public static Simulation.Builder builder() {
        return Simulation.builder(GemsRegistry.get()).seed(7);
    }

    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            host();
        } else if (args.length == 3 && args[0].equals("server") && args[2].matches("[0-9]{1,5}")) {
            serve(new InetSocketAddress(args[1], Integer.parseInt(args[2])));
        } else if (args.length == 2 && !args[0].equals("server")) {
            play(args[0], args[1]);
        } else {
            System.err.println(USAGE);
            System.exit(2);
        }
    }

    private static void host() throws IOException {
        // Only this machine can join, and the system chooses a free port.
        try (Server server = Server.builder(builder()).port(0).start()) {
            String address = "localhost:" + server.address().getPort();
            System.out.println("A second player starts the game with the two arguments in quotes:");
            System.out.println("  @JOIN@\"" + address + " " + server.fingerprint() + "\"");
            play(address, server.fingerprint());
        }
    }

    /** Runs until Ctrl+C or SIGTERM, and then saves. The next start goes on from there, with the same fingerprint. */
    private static void serve(InetSocketAddress address) throws IOException {
        Server.builder(builder())
                .address(address)
                .saveIn(Path.of("saves"))
                .listener(ServerListener.logging(System.out::println))
                .start()
                .ended()
                .toCompletableFuture()
                .join();
    }

    private static void play(String address, String fingerprint) {
        Window.open(Client.builder(address).pin(fingerprint).predict(builder()));
    }
}
