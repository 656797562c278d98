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

/**
 * Updates one player's view in a soak test, and compares it with the room's {@link ReferenceState} whenever both are at
 * the same tick.
 */
final class ViewChecker {
    private static final double FRAME_SECONDS = 1.0 / Platformer.TICKS_PER_SECOND;

    private final View view;
    private final ViewMirror mirror;
    private final ReferenceState reference;
    private final @Nullable RandomPlayer randomPlayer;
    private final Consumer<String> failures;
    private final AtomicInteger comparisons = new AtomicInteger();
    private volatile boolean sawEnd;
    private long comparedTick = -1;
    private long nextRestartCheck;

    /** With no random player, the view is a bot's, and plays by itself. */
    ViewChecker(View view, ReferenceState reference, @Nullable RandomPlayer randomPlayer, Consumer<String> failures) {
        this.view = view;
        this.reference = reference;
        this.randomPlayer = randomPlayer;
        this.failures = failures;
        mirror = ViewMirror.of(view);
    }

    /** Updates the view, compares it if it is at a captured tick, and sends input. One thread at a time calls this. */
    void frame() {
        view.update(FRAME_SECONDS);
        long tick = view.tickNumber();
        boolean last = reference.isFrozen();
        WorldState expected = reference.latest();
        if (expected.tick() == tick) {
            if (comparedTick != tick) compare(expected);
            sawEnd = last;
        }
        if (randomPlayer != null) randomPlayer.play(view.entities(), tick).ifPresent(view::send);
        if (tick >= nextRestartCheck) {
            nextRestartCheck = tick + Platformer.TICKS_PER_SECOND;
            if (view.entities().singleton(Progress.class).finished() && view.player() == 1) view.send(new Restart());
        }
    }

    private void compare(WorldState expected) {
        comparedTick = expected.tick();
        expected.differenceOf(WorldState.of(mirror, expected.tick()), view.player())
                .ifPresent(how -> failures.accept(
                        "The view of " + name() + " differs in tick " + expected.tick() + ": " + how + "."));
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
        return "player " + view.player() + " in " + reference.name();
    }
}
