package dev.mecs.runtime.internal.net.agones;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Keeps Agones' counter {@code rooms} at the open rooms plus the allocations whose players have yet to come.
 *
 * <p>Allocations raise the counter too, at any moment. So this only ever sends differences, and takes whatever the
 * counter has above what it left there for new allocations. Where it cannot know, it counts too many, which lapses, and
 * never too few, which would overbook the server.
 */
public final class RoomCounter {
    private static final String PATH = "/v1beta1/counters/rooms";

    /** Bounds the memory for a counter that something else has set to a huge value. */
    private static final int MAX_HELD = 1 << 20;

    private record Counter(long count, long capacity) {
        static Counter of(String answer) throws IOException {
            JsonFields json = new JsonFields(answer);
            return new Counter(json.number("count"), json.number("capacity"));
        }
    }

    private final Sidecar sidecar;
    private final Queue<Long> heldSince = new ArrayDeque<>();
    private long expected;
    private long matchedRooms;
    private long withdrawnCapacity;

    public RoomCounter(Sidecar sidecar) {
        this.sidecar = sidecar;
    }

    /** Notes an allocation. One that got in just before the capacity went to zero was cut off the count by that. */
    public void allocated() {
        if (withdrawnCapacity > 0) {
            heldSince.add(System.nanoTime());
            expected++;
        }
    }

    /**
     * Brings the counter up to date.
     *
     * @param everOpened how many rooms have opened so far, each of which uses up the oldest allocation
     * @param accepting if false, the capacity is set to zero, so that no allocation finds room here
     */
    public void update(int open, long everOpened, long holdNanos, boolean accepting) throws InterruptedException {
        // Unlike the GameServer, this answer includes the changes that the sidecar has yet to write.
        Counter counter = sidecar.get(PATH, Counter::of).orElse(null);
        if (counter == null) {
            return;
        }
        long now = System.nanoTime();
        for (long count = expected; accepting && count < counter.count() && heldSince.size() < MAX_HELD; count++) {
            heldSince.add(now);
        }
        for (; matchedRooms < everOpened; matchedRooms++) {
            heldSince.poll();
        }
        heldSince.removeIf(since -> now - since >= holdNanos);
        if (!accepting) {
            withdrawCapacity(counter);
        } else if (withdrawnCapacity > 0 && counter.capacity() == 0) {
            patch("capacity", withdrawnCapacity);
        } else {
            withdrawnCapacity = 0;
            correctCount(counter, open);
        }
    }

    /** Agones cuts the count down to the capacity. */
    private void withdrawCapacity(Counter counter) throws InterruptedException {
        expected = 0;
        if (counter.capacity() > 0) {
            withdrawnCapacity = counter.capacity();
            patch("capacity", 0);
        }
    }

    private void correctCount(Counter counter, int open) throws InterruptedException {
        long wanted = Math.min((long) open + heldSince.size(), counter.capacity());
        // A difference whose answer is lost may have been applied or not. The next reading tells.
        boolean applied = wanted == counter.count() || patch("countDiff", wanted - counter.count());
        expected = applied ? wanted : Math.min(wanted, counter.count());
    }

    private boolean patch(String field, long value) throws InterruptedException {
        return sidecar.call("PATCH", PATH, "{\"" + field + "\":\"" + value + "\"}");
    }
}
