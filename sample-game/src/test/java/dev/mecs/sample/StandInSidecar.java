package dev.mecs.sample;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands in for Agones' sidecar, on a free port of loopback. It takes only the methods, paths and bodies of the
 * documented REST API, with 64-bit integers as strings, and notes everything else as a violation.
 */
final class StandInSidecar implements AutoCloseable {
    private static final int CAPACITY = 2;
    private static final Pattern COUNTER = Pattern.compile("\\{\"(count|countDiff)\": ?\"(-?\\d+)\"}");
    private static final Pattern METADATA = Pattern.compile("\\{\"key\": ?\"([\\w.-]+)\", ?\"value\": ?\"([^\"]*)\"}");

    final List<String> violations = new CopyOnWriteArrayList<>();
    final Map<String, String> annotations = new ConcurrentHashMap<>();
    final AtomicInteger healthCalls = new AtomicInteger();
    volatile String state = "Scheduled";
    volatile long rooms;

    /** How many more calls to each path fail, as while the sidecar is starting. */
    final Map<String, Integer> outages = new ConcurrentHashMap<>();

    volatile Runnable onShutdown = () -> {};

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    StandInSidecar() throws IOException {
        http.createContext("/", this::answer);
        http.start();
    }

    int port() {
        return http.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().toString();
            String call = exchange.getRequestMethod() + " " + path;
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            boolean json =
                    "application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type"));
            int status = outages.merge(path, -1, Integer::sum) >= 0 ? 503 : json ? handle(call, body) : 400;
            if (status == 400) violations.add(call + " " + body + " while " + state);
            exchange.sendResponseHeaders(status, 2);
            exchange.getResponseBody().write("{}".getBytes(StandardCharsets.UTF_8));
        }
    }

    private int handle(String call, String body) {
        Matcher counter = COUNTER.matcher(body);
        Matcher metadata = METADATA.matcher(body);
        if (call.equals("PATCH /v1beta1/counters/rooms") && counter.matches()) {
            long count = Long.parseLong(counter.group(2)) + (counter.group(1).equals("count") ? 0 : rooms);
            if (count < 0 || count > CAPACITY) return 500;
            rooms = count;
        } else if (call.equals("PUT /metadata/annotation") && metadata.matches()) {
            annotations.put("agones.dev/sdk-" + metadata.group(1), metadata.group(2));
        } else {
            return body.equals("{}") ? lifecycle(call) : 400;
        }
        return 200;
    }

    private int lifecycle(String call) {
        if (call.equals("POST /health")) {
            healthCalls.incrementAndGet();
        } else if (call.equals("POST /ready") && !state.equals("Shutdown")) {
            state = "Ready";
        } else if (call.equals("POST /shutdown")) {
            onShutdown.run();
            state = "Shutdown";
        } else {
            return 400;
        }
        return 200;
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
