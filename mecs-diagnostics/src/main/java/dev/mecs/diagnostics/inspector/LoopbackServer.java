package dev.mecs.diagnostics.inspector;

import com.fasterxml.jackson.core.JsonGenerator;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mecs.diagnostics.json.SchemaJson;
import dev.mecs.diagnostics.json.ValueJson;
import dev.mecs.diagnostics.text.JsonStreams;
import dev.mecs.runtime.schema.Schema;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The inspector's HTTP server, which listens only on the loopback address. Every request must pass three checks: the
 * token in the path keeps out other local users, the Host header prevents DNS rebinding, and the Origin header prevents
 * cross-site requests.
 */
final class LoopbackServer {
    /** Handles one kind of request. The result is written as JSON, so it consists of maps, lists and field values. */
    interface Route {
        Object answer(Form form);
    }

    private static final String ADDRESS = "127.0.0.1";
    /** Any port is accepted, so that a tunnel may forward from another. */
    private static final Pattern HOST = Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?");

    private static final int TOKEN_BYTES = 16;
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final int MAX_THREADS = 32;
    private static final int IDLE_SECONDS = 10;

    private final String root;
    private final StaticFiles staticFiles;
    private final Map<String, Route> routes;
    private final HttpServer server;
    private final ExecutorService threads =
            new ThreadPoolExecutor(0, MAX_THREADS, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> {
                Thread thread = new Thread(task, "mecs-inspector");
                thread.setDaemon(true);
                return thread;
            });

    @SuppressWarnings("AddressSelection") // A literal address, so that the URL is the same on every machine.
    LoopbackServer(int port, StaticFiles staticFiles, Map<String, Route> routes) {
        this.staticFiles = staticFiles;
        this.routes = routes;
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        root = "/" + HexFormat.of().formatHex(token) + "/";
        try {
            server = HttpServer.create(new InetSocketAddress(ADDRESS, port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The inspector cannot listen on port " + port + ": " + e.getMessage()
                            + ". Give another, or 0 for any free one.",
                    e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        // The server's own thread is a daemon only if the one that starts it is.
        CompletableFuture.runAsync(server::start, threads).join();
    }

    URI url() {
        return URI.create("http://" + ADDRESS + ":" + server.getAddress().getPort() + root);
    }

    void close() {
        server.stop(0);
        threads.shutdown();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            try {
                send(exchange, HttpURLConnection.HTTP_OK, answer(exchange));
            } catch (RequestException rejected) {
                sendError(exchange, rejected.status(), rejected, rejected.field());
            } catch (IllegalArgumentException badInput) {
                sendError(exchange, HttpURLConnection.HTTP_BAD_REQUEST, badInput, "");
            } catch (IllegalStateException failedClosedOrFull) {
                sendError(exchange, HttpURLConnection.HTTP_CONFLICT, failedClosedOrFull, "");
            } catch (RuntimeException bug) {
                sendError(exchange, HttpURLConnection.HTTP_INTERNAL_ERROR, new IllegalStateException(bug), "");
            }
        }
    }

    private StaticFiles.Response answer(HttpExchange exchange) throws IOException {
        String name = authorize(exchange);
        if (exchange.getRequestMethod().equals("GET")) {
            return staticFiles.find(name).orElseThrow(LoopbackServer::notFound);
        }
        Route route = routes.get(name);
        if (route == null || !exchange.getRequestMethod().equals("POST")) {
            throw notFound();
        }
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            throw new RequestException(HttpURLConnection.HTTP_ENTITY_TOO_LARGE, "A request may have at most 1 MiB.");
        }
        return json(route.answer(new Form(new String(body, StandardCharsets.UTF_8))));
    }

    /** Checks the Host, the Origin and the token, and returns the rest of the path. */
    private String authorize(HttpExchange exchange) {
        String host = exchange.getRequestHeaders().getFirst("Host");
        if (host == null || !HOST.matcher(host).matches()) {
            throw new RequestException(HttpURLConnection.HTTP_FORBIDDEN, "The Host must be 127.0.0.1 or localhost.");
        }
        String origin = exchange.getRequestHeaders().getFirst("Origin");
        if (origin == null ? !exchange.getRequestMethod().equals("GET") : !origin.equals("http://" + host)) {
            throw new RequestException(
                    HttpURLConnection.HTTP_FORBIDDEN, "The Origin must be the inspector's own page.");
        }
        String path = String.valueOf(exchange.getRequestURI().getRawPath());
        String given = path.substring(0, Math.min(path.length(), root.length()));
        if (!MessageDigest.isEqual(root.getBytes(StandardCharsets.UTF_8), given.getBytes(StandardCharsets.UTF_8))) {
            throw new RequestException(
                    HttpURLConnection.HTTP_FORBIDDEN,
                    "The token is wrong. Open the whole URL that this run of the game gave, with its last slash.");
        }
        return path.substring(root.length());
    }

    private static RequestException notFound() {
        return new RequestException(HttpURLConnection.HTTP_NOT_FOUND, "The inspector has no such route.");
    }

    private static void sendError(HttpExchange exchange, int status, Exception reason, String field)
            throws IOException {
        send(exchange, status, json(Map.of("error", String.valueOf(reason.getMessage()), "field", field)));
    }

    private static StaticFiles.Response json(Object answer) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JsonStreams.generator(text, false)) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : ((Map<?, ?>) answer).entrySet()) {
                out.writeFieldName(member.getKey().toString());
                if (member.getValue() instanceof Schema schema) {
                    SchemaJson.write(schema, out);
                } else {
                    ValueJson.write(member.getValue(), out);
                }
            }
            out.writeEndObject();
        }
        return new StaticFiles.Response("application/json", text.toString(), StaticFiles.DENY_ALL);
    }

    private static void send(HttpExchange exchange, int status, StaticFiles.Response reply) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", reply.type() + "; charset=utf-8");
        headers.set("Content-Security-Policy", reply.policy());
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Cross-Origin-Resource-Policy", "same-origin");
        headers.set("Referrer-Policy", "same-origin");
        headers.set("Cache-Control", "no-store");
        // The JDK logs a warning if the answer to a HEAD has a length.
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            byte[] body = reply.text().getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
