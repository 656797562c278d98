package dev.mecs.sample.bench.net;

import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.net.impair.Relay;
import dev.mecs.runtime.net.Client;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;

/** Updates a client's view 60 times a second, sends numbered input in every third frame, and notes what shows when. */
final class Playback {
    static final int FRAMES_PER_SECOND = 60;
    static final String HEADING =
            "| Case | States a second | Input to seen: median | 95th percentile | Growth | Longest freeze"
                    + " | Queue: 95th percentile | KB/s |\n"
                    + "|---|--:|--:|--:|--:|--:|--:|--:|";

    private static final int FRAMES_PER_INPUT = 3;
    private static final int WARM_UP_SECONDS = 5;
    private static final double NANOS = 1e9;

    private final Client client;
    private final Relay relay;
    private final IntConsumer send;
    private final IntSupplier newestSeen;
    private final List<Long> sentAt = new ArrayList<>();
    private final List<Long> delays = new ArrayList<>();
    private final List<Long> queues = new ArrayList<>();
    private int seen;
    private int states;
    private long tick;
    private long lastState = System.nanoTime();
    private long longestFreeze;

    /**
     * Makes one for a game.
     *
     * @param send sends the input with that number, counted from 1
     * @param newestSeen the number of the last input whose effect the view shows
     */
    Playback(Client client, Relay relay, IntConsumer send, IntSupplier newestSeen) {
        this.client = client;
        this.relay = relay;
        this.send = send;
        this.newestSeen = newestSeen;
    }

    /** Plays for that long after a warm-up, and gives a row of the table. The action gets each measured frame. */
    String measure(String name, int seconds, IntConsumer eachFrame) {
        play(WARM_UP_SECONDS, frame -> {});
        delays.clear();
        queues.clear();
        states = 0;
        longestFreeze = 0;
        long bytes = client.bytesReceived();
        play(seconds, eachFrame);
        if (delays.size() < FRAMES_PER_INPUT) {
            return "| " + name + " | no input was seen. "
                    + client.view().disconnected().orElse("") + " |";
        }
        int third = delays.size() / 3;
        return String.format(
                Locale.ROOT,
                "| %s | %.1f | %d ms | %d ms | %+d ms | %d ms | %d ms | %d |",
                name,
                (double) states / seconds,
                percentile(delays, 50),
                percentile(delays, 95),
                percentile(delays.subList(2 * third, delays.size()), 50) - percentile(delays.subList(0, third), 50),
                TimeUnit.NANOSECONDS.toMillis(longestFreeze),
                percentile(queues, 95),
                (client.bytesReceived() - bytes) / seconds / 1000);
    }

    private void play(int seconds, IntConsumer eachFrame) {
        View view = client.view();
        long start = System.nanoTime();
        long last = start;
        for (int frame = 0; frame < seconds * FRAMES_PER_SECOND; frame++) {
            LockSupport.parkNanos(start + (long) ((frame + 1) * NANOS / FRAMES_PER_SECOND) - System.nanoTime());
            long now = System.nanoTime();
            view.update((double) (now - last) / NANOS);
            last = now;
            note(view.tickNumber(), now);
            if (frame % FRAMES_PER_INPUT == 0) {
                sentAt.add(now);
                send.accept(sentAt.size());
            }
            eachFrame.accept(frame);
        }
    }

    private void note(long shownTick, long now) {
        longestFreeze = Math.max(longestFreeze, now - lastState);
        queues.add(TimeUnit.NANOSECONDS.toMillis(relay.queueDelay()));
        if (shownTick != tick) {
            tick = shownTick;
            lastState = now;
            states++;
        }
        for (; seen < newestSeen.getAsInt(); seen++) {
            delays.add(TimeUnit.NANOSECONDS.toMillis(now - sentAt.get(seen)));
        }
    }

    static long percentile(List<Long> values, int percent) {
        if (values.isEmpty()) return 0;
        return values.stream().sorted().toList().get(Math.min(values.size() - 1, values.size() * percent / 100));
    }
}
