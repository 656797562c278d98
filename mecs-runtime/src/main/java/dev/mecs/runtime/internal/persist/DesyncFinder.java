package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.Desync;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds where two recordings part: the tick by their checksums, and the value by what each holds of that tick. */
public final class DesyncFinder {
    private final Run first;
    private final Run second;
    private final @Nullable Supplier<Playable> simulations;

    private record Run(Path path, Tape tape, Playhead ticks, Playhead tracer) {
        Run(Path path, Tape tape) {
            this(path, tape, new Playhead(tape), new Playhead(tape));
        }
    }

    private DesyncFinder(Run first, Run second, @Nullable Supplier<Playable> simulations) {
        this.first = first;
        this.second = second;
        this.simulations = simulations;
    }

    /** Without simulations, nothing is replayed. */
    public static Optional<Desync> between(Path first, Path second, @Nullable Supplier<Playable> simulations)
            throws IOException {
        try (Tape a = Tape.open(first);
                Tape b = Tape.open(second)) {
            return new DesyncFinder(new Run(first, a), new Run(second, b), simulations).find();
        }
    }

    private Optional<Desync> find() throws IOException {
        long start = first.tape().firstTick();
        boolean shared = start == second.tape().firstTick();
        Optional<Desync> found = shared
                ? Divergence.between(
                        Rows.of(first.tape().keyframe(0)), Rows.of(second.tape().keyframe(0)), start, start)
                : Optional.empty();
        boolean hashAlike =
                Comparison.hashAlike(first.tape().codebook(), second.tape().codebook());
        Playhead.Ticked a = first.ticks().nextTick();
        Playhead.Ticked b = second.ticks().nextTick();
        while (found.isEmpty() && a != null && b != null) {
            long tick = Math.min(a.number(), b.number());
            if (a.number() == b.number()) {
                shared = true;
                if (!hashAlike) {
                    found = Divergence.between(
                            first.tracer().rowsAfter(tick), second.tracer().rowsAfter(tick), tick, tick);
                } else if (a.checksum() != b.checksum()) {
                    found = explain(a, b);
                }
            }
            a = a.number() == tick ? first.ticks().nextTick() : a;
            b = b.number() == tick ? second.ticks().nextTick() : b;
        }
        if (!shared) {
            throw new IllegalArgumentException(span(first) + " and " + span(second) + " have no tick in common.");
        }
        return found;
    }

    private static String span(Run run) {
        return run.path() + " (ticks " + run.tape().firstTick() + " to "
                + run.tape().lastTick() + ")";
    }

    private Optional<Desync> explain(Playhead.Ticked a, Playhead.Ticked b) throws IOException {
        long tick = a.number();
        Optional<Desync> seen = Divergence.between(rowsAfter(first, a), rowsAfter(second, b), tick, tick);
        if (seen.isPresent()) {
            return seen;
        }
        Set<Long> ofSecond = new HashSet<>(second.tape().keyframeTicks(tick));
        for (long keyframe : first.tape().keyframeTicks(tick)) {
            if (ofSecond.contains(keyframe)) {
                seen = Divergence.between(
                        first.tracer().rowsAfter(keyframe), second.tracer().rowsAfter(keyframe), tick, keyframe);
                break;
            }
        }
        return seen.or(() -> Divergence.unexplained(tick));
    }

    private Rows rowsAfter(Run run, Playhead.Ticked tick) throws IOException {
        Rows recorded = run.tracer().rowsAfter(tick.number());
        if (recorded.complete() || simulations == null) {
            return recorded;
        }
        try (Player player = Player.open(run.path(), simulations, MigrationPlan.NONE)) {
            return player.rowsIfFaithful(tick).orElse(recorded);
        }
    }
}
