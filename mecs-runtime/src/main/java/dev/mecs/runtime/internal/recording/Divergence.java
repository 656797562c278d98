package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Difference;
import dev.mecs.runtime.internal.snapshot.EntityRecords;
import dev.mecs.runtime.internal.snapshot.SnapshotComparison;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Implements {@link Desync}: the tick in which two runs diverged, and the first differing value if one was found.
 *
 * @param hints what else sets the runs apart, a sentence each
 */
record Divergence(long tickNumber, Optional<Difference> difference, long seenAtTick, List<String> hints)
        implements Desync {
    /** The first difference between two states of {@code seenAtTick}, in runs that diverged in {@code tick}. */
    static Optional<Desync> between(EntityRecords first, EntityRecords second, long tick, long seenAtTick) {
        return SnapshotComparison.of(first, second, 1).stream()
                .findFirst()
                .map(found -> new Divergence(tick, Optional.of(found), seenAtTick, List.of()));
    }

    static Optional<Desync> unexplained(long tick) {
        return Optional.of(new Divergence(tick, Optional.empty(), tick, List.of()));
    }

    static Desync withHints(Desync found, List<String> hints) {
        return new Divergence(found.tickNumber(), found.difference(), found.seenAtTick(), List.copyOf(hints));
    }

    @Override
    public String toString() {
        String advice = "\nThe entity that differs in tick " + tickNumber
                + " was not traced. To see it, record with more traced rows.";
        return "The runs part in tick " + tickNumber + "."
                + difference
                        .map(found ->
                                "\n" + (seenAtTick == tickNumber ? "" : "At the keyframe of tick " + seenAtTick + ": ")
                                        + found)
                        .orElse("")
                + (difference.isPresent() && seenAtTick == tickNumber ? "" : advice)
                + hints.stream().map(hint -> "\n" + hint).collect(Collectors.joining());
    }
}
