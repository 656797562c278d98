package game;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import java.io.IOException;

/** Starts a server and plays on it. Given a server's address and fingerprint, it plays there instead. */
public final class Main {
    /** The game's settings and resources, for the server, prediction, the tests and mecs.jar. */
    public static Simulation.Builder builder() {
        return Simulation.builder(GemsRegistry.get()).seed(7);
    }

    public static void main(String[] args) throws IOException {
        if (args.length == 2) {
            play(args[0], args[1]);
        } else if (args.length == 0) {
            host();
        } else {
            throw new IllegalArgumentException("Give no arguments, or a server's address and fingerprint.");
        }
    }

    private static void host() throws IOException {
        // Only this machine can join. To let others in, use address(new InetSocketAddress(7777)) for port(0).
        try (Server server = Server.builder(builder()).port(0).start()) {
            String address = "localhost:" + server.address().getPort();
            System.out.println("For a second player, run this in another terminal:");
            System.out.println("  @JOIN@\"" + address + " " + server.fingerprint() + "\"");
            play(address, server.fingerprint());
        }
    }

    private static void play(String address, String fingerprint) {
        Window.open(Client.builder(address).pin(fingerprint).predict(builder()));
    }
}
