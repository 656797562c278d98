package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.net.protocol.LinkStatistics;
import dev.mecs.runtime.internal.replication.ByteCounts;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.net.PlayerTraffic;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.RecordFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Reports what a room's players have been sent, and has the bytes counted by type while anyone wants that. */
final class TrafficReporter {
    private final Publisher publisher;
    private final HostedSimulation simulation;
    private final Set<Object> profiles = ConcurrentHashMap.newKeySet();
    private boolean counting;

    TrafficReporter(HostedSimulation simulation) {
        this.simulation = simulation;
        publisher = simulation.publisher();
    }

    /** Any thread may call this, and close the result. It takes effect in {@link #beginTurn}. */
    Simulation.Profiling profile() {
        Object profile = new Object();
        profiles.add(profile);
        return () -> profiles.remove(profile);
    }

    void beginTurn() {
        boolean wanted = !profiles.isEmpty();
        if (wanted != counting) publisher.countBytes(wanted);
        counting = wanted;
    }

    SortedMap<Integer, PlayerTraffic> report(List<Seat> seats) {
        Map<Integer, ByteCounts> counts = new HashMap<>();
        publisher.byteCounts().forEach(ofView -> counts.put(ofView.player(), ofView));
        SortedMap<Integer, PlayerTraffic> traffic = new TreeMap<>();
        for (Seat seat : seats) {
            LinkStatistics link = seat.link();
            if (seat.player == 0 || link == null) continue;
            ByteCounts own = seat.isWaiting() ? null : counts.get(seat.player);
            traffic.put(
                    seat.player,
                    new PlayerTraffic(
                            Duration.ofNanos(link.roundTrip()),
                            link.bytesSent(),
                            link.confirmed(),
                            link.lost(),
                            own == null ? List.of() : byType(own)));
        }
        return Collections.unmodifiableSortedMap(traffic);
    }

    private List<PlayerTraffic.TypeBytes> byType(ByteCounts counts) {
        TypeRegistry registry = simulation.typeRegistry();
        List<PlayerTraffic.TypeBytes> types = new ArrayList<>();
        for (int type = 0; type < registry.size(); type++) {
            if (counts.ofType(type) == 0) continue;
            RecordFactory<?> record = registry.factory(type);
            Map<String, Double> fields = new LinkedHashMap<>();
            for (int column = 0;
                    record instanceof ComponentFactory
                            && column < record.columns().size();
                    column++) {
                fields.put(record.columns().get(column).name(), counts.ofField(type, column));
            }
            types.add(new PlayerTraffic.TypeBytes(
                    record.canonicalName(), counts.ofType(type), Collections.unmodifiableMap(fields)));
        }
        return List.copyOf(types);
    }
}
