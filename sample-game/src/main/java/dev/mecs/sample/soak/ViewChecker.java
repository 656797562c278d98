package dev.mecs.sample.soak;

import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.ViewMirror;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Updates one player's view in a soak test, and compares it with the room's {@link ReferenceState} whenever both are at
 * the same tick.
 */
final class ViewChecker {
    private final Load load;
    private final View view;
    private final ViewMirror mirror;
    private final ReferenceState reference;
    private final @Nullable RandomPlayer randomPlayer;
    private final Consumer<String> failures;
    private final AtomicInteger comparisons = new AtomicInteger();
    private final AtomicInteger mostEntities = new AtomicInteger();
    private final DoubleAccumulator leastSight = new DoubleAccumulator(Math::min, 1);
    private volatile boolean sawEnd;
    private long comparedTick = -1;
    private long nextRestartCheck;

    /** With no random player, the view is a bot's, and plays by itself. */
    ViewChecker(
            Load load,
            View view,
            ReferenceState reference,
            @Nullable RandomPlayer randomPlayer,
            Consumer<String> failures) {
        this.load = load;
        this.view = view;
        this.reference = reference;
        this.randomPlayer = randomPlayer;
        this.failures = failures;
        mirror = ViewMirror.of(view);
    }

    /** Updates the view, compares it if it is at a captured tick, and sends input. One thread at a time calls this. */
    void frame() {
        view.update(1.0 / load.ticksPerSecond());
        long tick = view.tickNumber();
        boolean last = reference.isFrozen();
        WorldState expected = reference.latest();
        if (expected.tick() == tick) {
            if (comparedTick != tick) compare(expected);
            sawEnd = last;
        }
        if (randomPlayer != null) randomPlayer.play(view.entities(), tick).ifPresent(view::send);
        if (tick >= nextRestartCheck) {
            nextRestartCheck = tick + load.ticksPerSecond();
            if (view.player() == 1 && load.game().endTick(view.entities()).isPresent()) {
                view.send(load.game().restart());
            }
        }
    }

    private void compare(WorldState expected) {
        comparedTick = expected.tick();
        WorldState seen = WorldState.of(load.game().registry(), mirror, expected.tick());
        Comparison result = Comparison.of(load.rules(), expected, seen, view.player(), load.link() == Load.Link.QUIC);
        mostEntities.accumulateAndGet(seen.entities().size() - 1, Math::max);
        leastSight.accumulate(result.sight());
        result.difference()
                .ifPresent(how -> failures.accept(
                        "The view of " + name() + " differs in tick " + expected.tick() + ": " + how + "."));
        comparisons.incrementAndGet();
    }

    int comparisons() {
        return comparisons.get();
    }

    int mostEntities() {
        return mostEntities.get();
    }

    /** The smallest share of its radius that it saw completely. */
    double leastSight() {
        return leastSight.get();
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
