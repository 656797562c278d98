package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import java.util.Map;
import java.util.TreeMap;

/**
 * The {@link Origins} of the spawns that wait for the next tick. No snapshot holds them, so they are put back when the
 * same state goes on after a restore, a reload or a restart. A client would otherwise show those spawns twice.
 *
 * @param spawns how many spawns the queue has, with or without an origin
 * @param byPlace the origins, by the place of their spawn among those
 */
public record QueuedOrigins(int spawns, Map<Integer, Call> byPlace) {
    /** See {@link Origins.Log}. */
    public record Call(long source, int method, int sender) {}

    public static QueuedOrigins of(FrameBuffer queue) {
        Map<Integer, Call> found = new TreeMap<>();
        FrameRef frame = new FrameRef();
        int spawns = 0;
        Call last = null;
        for (int at = 0; at < queue.size(); at = frame.end()) {
            if (frame.at(queue, at).kind() == FrameKind.SPAWN) {
                if (last != null) found.put(spawns, last);
                spawns++;
            }
            last = frame.kind() == FrameKind.ORIGIN ? new Call(frame.operand(), frame.type(), frame.player()) : null;
        }
        return new QueuedOrigins(spawns, found);
    }

    /** Gives each spawn its origin, unless it has one. A queue with another number of spawns is left alone. */
    public void putBack(FrameBuffer queue) {
        QueuedOrigins present = of(queue);
        if (present.spawns != spawns) return;
        FrameBuffer plain = queue.copy();
        FrameRef frame = new FrameRef();
        FrameRef origin = new FrameRef();
        queue.clear();
        for (int at = 0, place = 0; at < plain.size(); at = frame.end()) {
            if (frame.at(plain, at).kind() == FrameKind.SPAWN) {
                Call call = present.byPlace.containsKey(place) ? null : byPlace.get(place);
                if (call != null) origin.append(queue, FrameKind.ORIGIN, call.sender, call.method, call.source, 0);
                place++;
            }
            queue.append(plain, at, frame.end());
        }
    }
}
