package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.internal.command.Seeds;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.snapshot.EntityRecords;
import dev.mecs.runtime.internal.snapshot.SnapshotComparison;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds where two recordings diverge. Their checksums give the tick, and their traces or keyframes give the value. */
public final class DesyncFinder {
    private final Run first;
    private final Run second;
    private final @Nullable Supplier<ReplayableSimulation> simulations;
    private long firstOtherInput = -1;
    private int migrationFailures;

    private record Run(Path path, RecordingFile recording, RecordingReader ticks, RecordingReader stateReader) {
        Run(Path path, RecordingFile recording) {
            this(path, recording, new RecordingReader(recording), new RecordingReader(recording));
        }
    }

    private DesyncFinder(Run first, Run second, @Nullable Supplier<ReplayableSimulation> simulations) {
        this.first = first;
        this.second = second;
        this.simulations = simulations;
    }

    /** Compares two files. With a supplier of simulations, it replays them to see entities that were not traced. */
    public static Optional<Desync> between(
            Path first, Path second, @Nullable Supplier<ReplayableSimulation> simulations) throws IOException {
        try (RecordingFile a = RecordingFile.open(first);
                RecordingFile b = RecordingFile.open(second)) {
            DesyncFinder finder = new DesyncFinder(new Run(first, a), new Run(second, b), simulations);
            Optional<Desync> found = finder.find();
            return found.isEmpty() ? found : Optional.of(Divergence.withHints(found.get(), finder.hints()));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (OutOfMemoryError full) {
            throw Heap.noSpaceFor("comparing two recordings", full);
        }
    }

    private Optional<Desync> find() throws IOException {
        boolean sameTypes =
                first.recording().schemaCodec().sameTypesAs(second.recording().schemaCodec());
        boolean agreed = false;
        Optional<Desync> found = Optional.empty();
        RecordingReader.Ticked a = first.ticks().nextTick();
        RecordingReader.Ticked b = second.ticks().nextTick();
        while (found.isEmpty() && a != null && b != null) {
            long tick = Math.min(a.number(), b.number());
            if (a.number() == b.number()) {
                if (firstOtherInput < 0 && sameTypes && !a.input().sameAs(b.input())) {
                    firstOtherInput = tick;
                }
                found = compare(a, b);
                agreed |= found.isEmpty();
            }
            a = a.number() == tick ? first.ticks().nextTick() : a;
            b = b.number() == tick ? second.ticks().nextTick() : b;
        }
        return agreed ? found : orAtTheStart(found);
    }

    private Optional<Desync> compare(RecordingReader.Ticked a, RecordingReader.Ticked b) throws IOException {
        if (a.checksum() == b.checksum()) {
            return Optional.empty();
        }
        EntityRecords ofFirst = first.stateReader().entitiesAfter(a.number());
        EntityRecords ofSecond = second.stateReader().entitiesAfter(a.number());
        // A type that has changed hashes differently, so then the values alone decide.
        return SnapshotComparison.hashesAlike(ofFirst, ofSecond.schemaCodec())
                        || SnapshotComparison.hashesAlike(ofSecond, ofFirst.schemaCodec())
                ? explain(completed(first, a, ofFirst), completed(second, b, ofSecond), a.number())
                : Divergence.between(ofFirst, ofSecond, a.number(), a.number());
    }

    /**
     * Compares the first keyframes of runs that agree in no tick. Where some tick agrees, the keyframes may differ
     * harmlessly, because one recording began earlier.
     */
    private Optional<Desync> orAtTheStart(Optional<Desync> later) throws IOException {
        long start = first.recording().firstTick();
        if (start == second.recording().firstTick()) {
            return Divergence.between(
                            EntityRecords.of(first.recording().keyframe(0)),
                            EntityRecords.of(second.recording().keyframe(0)),
                            start,
                            start)
                    .or(() -> later);
        }
        if (later.isEmpty()) {
            throw new IllegalArgumentException(span(first) + " and " + span(second) + " played no tick in common.");
        }
        return later;
    }

    /**
     * Lists differences in seed, resources, toggled components, histories and input. Those are likelier causes than the
     * system that wrote the value.
     */
    private List<String> hints() throws IOException {
        List<String> hints = new ArrayList<>();
        SnapshotData a = first.recording().keyframe(0);
        SnapshotData b = second.recording().keyframe(0);
        Seeds ofA = a.state().seeds();
        Seeds ofB = b.state().seeds();
        if (ofA.plain() != ofB.plain()) {
            hints.add("Their seeds differ: " + ofA.plain() + " vs " + ofB.plain() + ".");
        }
        if (ofA.predictable() != ofB.predictable()) {
            hints.add("Their predictable seeds differ: " + ofA.predictable() + " vs " + ofB.predictable() + ".");
        }
        SortedMap<String, String> either = new TreeMap<>(b.fingerprints());
        either.putAll(a.fingerprints());
        either.keySet().forEach(resource -> {
            if (!Objects.equals(a.fingerprints().get(resource), b.fingerprints().get(resource))) {
                hints.add("Their fingerprints of " + resource + " differ.");
            }
        });
        Set<String> toggledInFirst = a.schemaCodec().schema().toggled();
        Set<String> toggledInSecond = b.schemaCodec().schema().toggled();
        if (!toggledInFirst.equals(toggledInSecond)) {
            hints.add("Their toggled components differ, and so does the order in which systems visit entities: "
                    + toggledInFirst + " vs " + toggledInSecond + ".");
        }
        Map<String, Integer> historyInFirst = a.schemaCodec().schema().history();
        Map<String, Integer> historyInSecond = b.schemaCodec().schema().history();
        if (!historyInFirst.equals(historyInSecond)) {
            hints.add("They keep different histories: " + historyInFirst + " vs " + historyInSecond + ".");
        }
        if (firstOtherInput >= 0) {
            hints.add("Their input first differs in tick " + firstOtherInput + ".");
        }
        return hints;
    }

    private static String span(Run run) {
        return run.path() + " (ticks " + run.recording().firstTick() + " to "
                + run.recording().lastTick() + ")";
    }

    private Optional<Desync> explain(EntityRecords ofFirst, EntityRecords ofSecond, long tick) throws IOException {
        Optional<Desync> seen = Divergence.between(ofFirst, ofSecond, tick, tick);
        if (seen.isPresent()) {
            return seen;
        }
        Set<Long> shared = new HashSet<>(second.recording().keyframeTicks(tick));
        for (long keyframe : first.recording().keyframeTicks(tick)) {
            if (shared.contains(keyframe)) {
                seen = Divergence.between(
                        first.stateReader().entitiesAfter(keyframe),
                        second.stateReader().entitiesAfter(keyframe),
                        tick,
                        keyframe);
                break;
            }
        }
        return seen.or(() -> Divergence.unexplained(tick));
    }

    /** The whole state after a tick, if the game can replay it, or else what was recorded of it. */
    private EntityRecords completed(Run run, RecordingReader.Ticked tick, EntityRecords recorded) throws IOException {
        if (recorded.complete() || simulations == null) {
            return recorded;
        }
        try (RecordingPlayer player = RecordingPlayer.open(run.path(), simulations, MigrationPlan.NONE)) {
            return player.entitiesIfReproduced(tick).orElse(recorded);
        } catch (MigrationException ofOtherCode) {
            // One of the two may well come from another version or level.
            if (++migrationFailures == 2) {
                throw ofOtherCode;
            }
            return recorded;
        }
    }
}
