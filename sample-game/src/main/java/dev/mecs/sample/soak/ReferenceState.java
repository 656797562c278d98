package dev.mecs.sample.soak;

import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.schema.Mirror;
import java.util.Map;

/** Captures a room's state at regular ticks, as the reference that its players' views are compared with. */
final class ReferenceState {
    private final Room room;
    private final Mirror mirror;
    private volatile WorldState latest = new WorldState(-1, Map.of());
    private volatile boolean frozen;

    /** Captures the state once in each interval. The offset keeps the rooms from all doing so in the same tick. */
    ReferenceState(Room room, long interval, long offset) {
        this.room = room;
        mirror = Mirror.of(room.simulation());
        room.runner().afterTick(() -> {
            if ((room.simulation().tickNumber() + offset) % interval == 0) capture();
        });
    }

    private void capture() {
        latest = WorldState.of(
                room.simulation().game(), mirror, room.simulation().tickNumber());
    }

    /** Stops the room for good, and captures its final state. */
    void freeze() {
        room.simulation().betweenTicks(() -> {
            room.runner().pause();
            capture();
            frozen = true;
        });
    }

    /** Once this is true, {@link #latest} no longer changes. */
    boolean isFrozen() {
        return frozen;
    }

    WorldState latest() {
        return latest;
    }

    String name() {
        return room.name();
    }
}
