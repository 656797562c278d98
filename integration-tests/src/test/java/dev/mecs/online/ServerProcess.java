package dev.mecs.online;

import dev.mecs.runtime.net.Client;
import dev.mecs.testing.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A running {@link MineServer}, and what it has printed. */
final class ServerProcess implements AutoCloseable {
    final Map<String, Long> openedAt = new ConcurrentHashMap<>();
    final Map<String, Long> lastTick = new ConcurrentHashMap<>();
    final List<String> otherLines = new CopyOnWriteArrayList<>();

    private final CompletableFuture<String[]> ready = new CompletableFuture<>();
    private final Process process;
    private final Thread reader = new Thread(this::read);

    ServerProcess(String heap, Path folder, int port, String... roomsAndOre) throws IOException {
        process = Jvm.current()
                .with("-Xmx" + heap, "-XX:TieredStopAtLevel=1", "-XX:+UseG1GC")
                .start(
                        MineServer.class,
                        Stream.concat(Stream.of(folder.toString(), "" + port), Stream.of(roomsAndOre))
                                .toArray(String[]::new));
        reader.start();
    }

    private void read() {
        process.inputReader().lines().forEach(line -> {
            String[] words = line.split(" ");
            switch (words[0]) {
                case "ready" -> ready.complete(words);
                case "opened" -> openedAt.put(words[1], Long.parseLong(words[2]));
                case "ticked" -> lastTick.put(words[1], Long.parseLong(words[2]));
                default -> otherLines.add(line);
            }
        });
        ready.completeExceptionally(new IllegalStateException("The server did not start: " + otherLines));
    }

    /** Waits until it listens. */
    int port() {
        return Integer.parseInt(ready.join()[1]);
    }

    Client.Builder client() {
        return Client.builder("127.0.0.1:" + port()).pin(ready.join()[2]);
    }

    /** Sends SIGTERM, and waits for the end. */
    void terminate() throws InterruptedException {
        process.toHandle().destroy();
        reader.join();
        process.waitFor();
    }

    /** Sends SIGKILL, and waits for the end. */
    @Override
    public void close() throws InterruptedException {
        process.toHandle().destroyForcibly();
        reader.join();
        process.waitFor();
    }
}
