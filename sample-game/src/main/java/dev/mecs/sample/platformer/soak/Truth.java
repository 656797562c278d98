package dev.mecs.sample.platformer.soak;

import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.schema.Mirror;
import java.util.Map;

/** A room's state after chosen ticks, for its players' views to be compared with when they show one of those. */
final class Truth {
    private final Room room;
    private final Mirror mirror;
    private volatile Picture latest = new Picture(-1, Map.of());
    private volatile boolean frozen;

    /** Takes a picture in each interval. An offset keeps the rooms from all doing so at once. */
    Truth(Room room, long interval, long offset) {
        this.room = room;
        mirror = Mirror.of(room.simulation());
        room.runner().afterTick(() -> {
            if ((room.simulation().tickNumber() + offset) % interval == 0) take();
        });
    }

    private void take() {
        latest = Picture.of(mirror, room.simulation().tickNumber());
    }

    /** Stops the room for good, and takes its last picture. */
    void freeze() {
        room.simulation().betweenTicks(() -> {
            room.runner().pause();
            take();
            frozen = true;
        });
    }

    /** Once this is true, {@link #latest} is the last. */
    boolean isFrozen() {
        return frozen;
    }

    Picture latest() {
        return latest;
    }

    String name() {
        return room.name();
    }
}
