package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.Packet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A copy of a {@link Tally}, read by name. */
final class Report implements TickReport {
    private final Catalog catalog;
    private final int[] visited;
    private final int[] skipped;
    private final FrameBuffer sent;
    private final int dropped;

    Report(Catalog catalog, int[] visited, int[] skipped, FrameBuffer sent, int dropped) {
        this.catalog = catalog;
        this.visited = visited;
        this.skipped = skipped;
        this.sent = sent;
        this.dropped = dropped;
    }

    @Override
    public int visited(String method) {
        return sum(visited, method);
    }

    @Override
    public int skipped(String method) {
        return sum(skipped, method);
    }

    private int sum(int[] counts, String method) {
        int sum = 0;
        for (int position : catalog.game().positionsOf(method)) {
            sum += counts[position];
        }
        return sum;
    }

    @Override
    public <M> List<M> sent(Class<M> message) {
        int type = catalog.message(message);
        List<M> messages = new ArrayList<>();
        Packet packet = new Packet();
        for (int at = 0; at < sent.size(); at = packet.end()) {
            if (packet.at(sent, at).type() == type) {
                messages.add(message.cast(catalog.factory(type).read(packet)));
            }
        }
        return Collections.unmodifiableList(messages);
    }

    @Override
    public int dropped() {
        return dropped;
    }
}
