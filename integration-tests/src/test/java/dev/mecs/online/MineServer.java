package dev.mecs.online;

import dev.mecs.online.mine.Mine;
import dev.mecs.runtime.net.Login;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A server of the mine as a process of its own, which closes when its input does. The arguments are its folder, its
 * port, and pairs of a room and how much ore to put there. It prints a line when it is ready, and one for each event.
 */
final class MineServer {
    private MineServer() {}

    public static void main(String[] args) throws IOException {
        ServerListener report = new ServerListener() {
            @Override
            public void roomOpened(Room room) {
                System.out.println(
                        "opened " + room.name() + " " + room.simulation().tickNumber());
            }

            @Override
            public void ticked(Room room, long nanos) {
                if (args.length == 2) {
                    System.out.println(
                            "ticked " + room.name() + " " + room.simulation().tickNumber());
                }
            }

            @Override
            public void warning(String text, Throwable cause) {
                System.out.println("warning " + text + " " + cause);
            }
        };
        try (Server server = Server.builder(Mine.builder())
                .port(Integer.parseInt(args[1]))
                .saveIn(Path.of(args[0]))
                .authenticator(Login::credentials)
                .timeout(Duration.ofSeconds(60))
                .holdSeats(Duration.ofMinutes(5))
                .listener(report)
                .start()) {
            for (int i = 2; i < args.length; i += 2) {
                for (int left = Integer.parseInt(args[i + 1]); left > 0; left -= 100_000) {
                    server.open(args[i]).simulation().edit().spawnMany(Math.min(left, 100_000), new Mine.Ore(1));
                }
            }
            System.out.println("ready " + server.address().getPort() + " " + server.fingerprint());
            System.in.read();
        }
    }
}
