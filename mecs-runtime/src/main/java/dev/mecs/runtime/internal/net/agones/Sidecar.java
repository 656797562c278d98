package dev.mecs.runtime.internal.net.agones;

import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Calls the HTTP API of the Agones sidecar, on loopback. It warns when a call begins to fail, and not at each retry.
 */
public final class Sidecar {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final int OK = 200;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(TIMEOUT)
            .build();
    private final Set<String> failing = ConcurrentHashMap.newKeySet();
    private final int port;
    private final Consumer<String> warnings;

    interface Parser<T> {
        T parse(String answer) throws IOException;
    }

    public Sidecar(int port, Consumer<String> warnings) {
        this.port = port;
        this.warnings = warnings;
    }

    /** Whether the sidecar accepted the request. */
    public boolean call(String method, String path, String json) throws InterruptedException {
        return send(method, path, HttpRequest.BodyPublishers.ofString(json), answer -> answer)
                .isPresent();
    }

    /** Empty if the sidecar did not give it. */
    public Optional<GameServerState> gameServer() throws InterruptedException {
        return get("/gameserver", GameServerState::of);
    }

    <T> Optional<T> get(String path, Parser<T> parser) throws InterruptedException {
        return send("GET", path, HttpRequest.BodyPublishers.noBody(), parser);
    }

    private <T> Optional<T> send(String method, String path, HttpRequest.BodyPublisher body, Parser<T> parser)
            throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://localhost:" + port + path))
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .method(method, body)
                .build();
        String call = method + " " + path;
        String problem;
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() == OK) {
                T answer = parser.parse(response.body());
                failing.remove(call);
                return Optional.of(answer);
            }
            problem = "status " + response.statusCode() + ", " + response.body();
        } catch (IOException e) {
            problem = e.toString();
        }
        if (failing.add(call)) {
            warnings.accept(ProtocolText.sanitize(
                    "Agones' sidecar on port " + port + " did not take " + call + ": " + problem));
        }
        return Optional.empty();
    }
}
