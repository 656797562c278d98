package dev.mecs.sample.platformer.soak;

import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.Restart;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A player with a view, which it compares with the room's {@link Truth} whenever both are of the same tick. */
final class Witness {
    private static final double FRAME_SECONDS = 1.0 / Platformer.TICKS_PER_SECOND;

    private final View view;
    private final ViewMirror mirror;
    private final Truth truth;
    private final @Nullable Masher masher;
    private final Consumer<String> failures;
    private final AtomicInteger comparisons = new AtomicInteger();
    private volatile boolean sawEnd;
    private long comparedTick = -1;
    private long nextLook;

    /** Without a masher, the view is a bot's, and plays by itself. */
    Witness(View view, Truth truth, @Nullable Masher masher, Consumer<String> failures) {
        this.view = view;
        this.truth = truth;
        this.masher = masher;
        this.failures = failures;
        mirror = ViewMirror.of(view);
    }

    /** Takes in what has arrived, checks it if it can, and plays. One thread at a time calls this. */
    void frame() {
        view.update(FRAME_SECONDS);
        long tick = view.tickNumber();
        boolean last = truth.isFrozen();
        Picture due = truth.latest();
        if (due.tick() == tick) {
            if (comparedTick != tick) compare(due);
            sawEnd = last;
        }
        if (masher != null) masher.play(view.entities(), tick).ifPresent(view::send);
        if (tick >= nextLook) {
            nextLook = tick + Platformer.TICKS_PER_SECOND;
            if (view.entities().singleton(Progress.class).finished() && view.player() == 1) view.send(new Restart());
        }
    }

    private void compare(Picture due) {
        comparedTick = due.tick();
        due.differenceOf(Picture.of(mirror, due.tick()), view.player())
                .ifPresent(how ->
                        failures.accept("The view of " + name() + " differs in tick " + due.tick() + ": " + how + "."));
        comparisons.incrementAndGet();
    }

    int comparisons() {
        return comparisons.get();
    }

    /** Whether it has been compared with the room's last tick. */
    boolean sawEnd() {
        return sawEnd;
    }

    Optional<String> loss() {
        return view.disconnected().map(why -> "The view of " + name() + " was disconnected. " + why);
    }

    String name() {
        return "player " + view.player() + " in " + truth.name();
    }
}
