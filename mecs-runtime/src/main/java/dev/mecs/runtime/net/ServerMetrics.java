package dev.mecs.runtime.net;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.engine.Preconditions;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * Keeps a server's figures in a Micrometer registry, under names that begin with {@code mecs.}. None is labelled by
 * room, since clients choose the rooms' names. Only this class needs {@code micrometer-core}.
 *
 * <p>A registry takes one server at a time. The totals are removed when it stops, so that the next can follow.
 */
@SuppressWarnings("exports") // A transitive requirement would make every modular game compile against Micrometer.
public final class ServerMetrics implements ServerListener {
    private static final long[] TICK_BUCKET_MICROS = {50, 100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 100_000};

    private final MeterRegistry registry;
    private final Timer tickTime;
    private final List<Meter> meters = new ArrayList<>();

    /** A listener that reports to this registry. */
    public ServerMetrics(MeterRegistry registry) {
        this.registry = Preconditions.checkNotNull(registry, "The registry");
        tickTime = Timer.builder("mecs.tick")
                .description("The time that a room's tick takes")
                .serviceLevelObjectives(Arrays.stream(TICK_BUCKET_MICROS)
                        .mapToObj(micros -> Duration.ofNanos(micros * 1000))
                        .toArray(Duration[]::new))
                .register(registry);
    }

    @Override
    public synchronized void started(Server server) {
        ServerStats stats = server.stats();
        gauge(stats, "rooms", ServerStats::rooms, "Rooms that are open");
        gauge(stats, "players", ServerStats::players, "Players that have a seat, connected or awaited");
        gauge(stats, "connections", ServerStats::connections, "Connections that are past their handshake");
        counter(
                stats,
                "late.ticks",
                ServerStats::lateTicks,
                "Ticks that began after the next was due, or were left out");
        counter(stats, "overruns", ServerStats::overruns, "Ticks that took longer than the time between two");
        counter(stats, "failed.rooms", ServerStats::failedRooms, "Rooms that an exception or a hang ended");
        counter(stats, "failed.saves", ServerStats::failedSaves, "Times that a room could not be saved");
        counter(stats, "sent.bytes", ServerStats::bytesSent, "UDP payload sent");
        counter(stats, "received.bytes", ServerStats::bytesReceived, "UDP payload received");
        counter(stats, "lost.datagrams", ServerStats::lostDatagrams, "Datagrams that clients report as missing");
        counter(stats, "refused.clients", ServerStats::refusedClients, "Clients turned away in the handshake");
        counter(stats, "dropped.clients", ServerStats::droppedClients, "Clients dropped for bad input or a backlog");
        for (TickReport.Drop reason : TickReport.Drop.values()) {
            meters.add(FunctionCounter.builder("mecs.tick.drops", stats, all -> all.dropped(reason))
                    .tag("reason", reason.name().toLowerCase(Locale.ROOT))
                    .description("Commands, messages and calls that ticks dropped")
                    .register(registry));
        }
    }

    private void gauge(ServerStats stats, String name, ToDoubleFunction<ServerStats> figure, String meaning) {
        meters.add(Gauge.builder("mecs." + name, stats, figure)
                .description(meaning)
                .register(registry));
    }

    private void counter(ServerStats stats, String name, ToDoubleFunction<ServerStats> figure, String meaning) {
        meters.add(FunctionCounter.builder("mecs." + name, stats, figure)
                .description(meaning)
                .register(registry));
    }

    @Override
    public void ticked(Room room, long nanos) {
        tickTime.record(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public synchronized void stopped(Server server) {
        meters.forEach(registry::remove);
        meters.clear();
    }
}
