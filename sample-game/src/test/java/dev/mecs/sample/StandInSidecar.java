package dev.mecs.sample;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Stands in for Agones' sidecar and its cluster, on a free port of loopback. It takes only the methods, paths and
 * bodies of the documented REST API, with 64-bit integers as strings, and notes everything else as a violation.
 *
 * <p>The fields are what the cluster has. As in Agones, changes of annotations and counters reach it later, in batches,
 * so a change of state can overtake them. Only a read of the counter includes what is still unwritten.
 */
final class StandInSidecar implements AutoCloseable {
    static final long CAPACITY = 4;

    /** Longer than the listener's heartbeat, like the real delay of about a second. */
    private static final long WRITE_MILLIS = 300;

    private static final String ROOMS = "/v1beta1/counters/rooms";
    private static final Pattern COUNTER = Pattern.compile("\\{\"(count|countDiff|capacity)\": ?\"(-?\\d+)\"}");
    private static final Pattern METADATA = Pattern.compile("\\{\"key\": ?\"([\\w.-]+)\", ?\"value\": ?\"([^\"]*)\"}");
    private static final String GAME_SERVER = """
            {"object_meta":{"name":"mecs-platformer-x", "generation":"3", "annotations":{%s
            "note":"{\\"status\\":{\\"state\\":\\"Ready\\"}} \\\\"}, "labels":{%s "agones.dev/fleet":"mecs"}},
            "spec":{"health":{"disabled":false, "period_seconds":5}},
            "status":{"state":"%s", "addresses":[], "ports":[{"name":"quic", "port":7654}], "players":null,
            "counters":{"other":{"count":"1", "capacity":"9"}, "rooms":{"count":"%s", "capacity":"%s"}}, "lists":{}}}
            """;

    private record Answer(int status, String body) {
        static final Answer DONE = new Answer(200, "{}");
        static final Answer MALFORMED = new Answer(400, "{}");
        static final Answer OUT_OF_RANGE = new Answer(500, "{\"code\":2, \"message\":\"out of range\"}");
        static final Answer UNAVAILABLE = new Answer(503, "{}");
    }

    final List<String> violations = new CopyOnWriteArrayList<>();
    final Map<String, String> annotations = new ConcurrentHashMap<>();
    final Map<String, String> labels = new ConcurrentHashMap<>();
    final AtomicInteger healthCalls = new AtomicInteger();
    volatile String state = "Scheduled";
    volatile long rooms;
    volatile long capacity = CAPACITY;

    /** How many more calls to each path fail, as while the sidecar is starting. */
    final Map<String, Integer> outages = new ConcurrentHashMap<>();

    /** Calls that next take effect and yet seem to fail. */
    final Set<String> lostAnswers = ConcurrentHashMap.newKeySet();

    /** While this is set, no batch reaches the cluster. */
    volatile boolean writesWait;

    /** Has an allocation arrive just before the first write that would stop it. */
    volatile boolean allocateBeforeClosing;

    volatile Runnable onShutdown = () -> {};

    private final Map<String, String> unwrittenAnnotations = new HashMap<>();
    private final Map<String, Long> unwrittenCounter = new HashMap<>();
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private long allocations;

    @SuppressWarnings("FutureReturnValueIgnored") // Closing ends the writes.
    StandInSidecar() throws IOException {
        http.createContext("/", this::answer);
        http.start();
        writer.scheduleWithFixedDelay(this::write, WRITE_MILLIS, WRITE_MILLIS, TimeUnit.MILLISECONDS);
    }

    int port() {
        return http.getAddress().getPort();
    }

    /** An allocation that asks for a free room, and increments the counter. Its clock is far from this machine's. */
    synchronized boolean allocate() {
        if (!List.of("Ready", "Allocated").contains(state) || rooms >= capacity) {
            return false;
        }
        rooms++;
        annotations.put(
                "agones.dev/last-allocated",
                Instant.EPOCH.plusNanos(++allocations).toString());
        state = "Allocated";
        return true;
    }

    synchronized boolean hasUnwrittenCounter() {
        return !unwrittenCounter.isEmpty();
    }

    private synchronized void write() {
        if (writesWait) {
            return;
        }
        if (nextCapacity() == 0) lastAllocation();
        rooms = Math.max(0, Math.min(nextCount(), nextCapacity()));
        capacity = nextCapacity();
        unwrittenCounter.clear();
        annotations.putAll(unwrittenAnnotations);
        unwrittenAnnotations.clear();
    }

    private void lastAllocation() {
        if (allocateBeforeClosing) allocate();
        allocateBeforeClosing = false;
    }

    private long nextCount() {
        return unwrittenCounter.getOrDefault("count", rooms) + unwrittenCounter.getOrDefault("countDiff", 0L);
    }

    private long nextCapacity() {
        return unwrittenCounter.getOrDefault("capacity", capacity);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().toString();
            String call = exchange.getRequestMethod() + " " + path;
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            boolean json =
                    "application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type"));
            Answer answer = outages.merge(path, -1, Integer::sum) >= 0
                    ? Answer.UNAVAILABLE
                    : json ? handle(call, body) : Answer.MALFORMED;
            if (answer.equals(Answer.MALFORMED)) violations.add(call + " " + body + " while " + state);
            if (lostAnswers.remove(call)) answer = Answer.UNAVAILABLE;
            byte[] bytes = answer.body().getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(answer.status(), bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private synchronized Answer handle(String call, String body) {
        Matcher counter = COUNTER.matcher(body);
        Matcher metadata = METADATA.matcher(body);
        if (call.equals("GET /gameserver")) {
            return new Answer(
                    200, GAME_SERVER.formatted(members(annotations), members(labels), state, rooms, capacity));
        } else if (call.equals("GET " + ROOMS)) {
            return counter();
        } else if (call.equals("PATCH " + ROOMS) && counter.matches()) {
            return updateCounter(counter.group(1), Long.parseLong(counter.group(2)));
        } else if (call.equals("PUT /metadata/annotation") && metadata.matches()) {
            unwrittenAnnotations.put("agones.dev/sdk-" + metadata.group(1), metadata.group(2));
            return Answer.DONE;
        }
        return body.equals("{}") ? lifecycle(call) : Answer.MALFORMED;
    }

    private static String members(Map<String, String> map) {
        return map.entrySet().stream()
                .map(entry -> "\"" + entry.getKey() + "\":\"" + entry.getValue() + "\", ")
                .collect(Collectors.joining());
    }

    private Answer counter() {
        long count = Math.max(0, Math.min(nextCount(), nextCapacity()));
        return new Answer(
                200, "{\"name\":\"rooms\", \"count\":\"" + count + "\", \"capacity\":\"" + nextCapacity() + "\"}");
    }

    private Answer updateCounter(String field, long value) {
        boolean isDifference = field.equals("countDiff");
        long result = isDifference ? nextCount() + value : value;
        if (isDifference && value == 0) {
            return Answer.MALFORMED;
        }
        if (result < 0 || (result > nextCapacity() && !field.equals("capacity"))) {
            return Answer.OUT_OF_RANGE;
        }
        if (field.equals("count")) unwrittenCounter.remove("countDiff");
        unwrittenCounter.merge(field, value, (before, now) -> isDifference ? before + now : now);
        return counter();
    }

    private Answer lifecycle(String call) {
        if (call.equals("POST /health")) {
            healthCalls.incrementAndGet();
        } else if (call.equals("POST /ready") && !state.equals("Shutdown")) {
            state = "Ready";
        } else if (call.equals("POST /shutdown")) {
            lastAllocation();
            onShutdown.run();
            state = "Shutdown";
        } else {
            return Answer.MALFORMED;
        }
        return Answer.DONE;
    }

    @Override
    public void close() {
        http.stop(0);
        writer.shutdownNow();
    }
}
