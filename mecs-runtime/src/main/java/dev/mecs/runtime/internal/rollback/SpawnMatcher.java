package dev.mecs.runtime.internal.rollback;

import dev.mecs.runtime.internal.rollback.GuessedSpawns.Spawn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Pairs the spawns of two runs. Two are the same if they have the same fingerprint and name the same entities, under
 * whichever handles. Among equals, one keeps its handle if it can, and otherwise they go in order.
 */
final class SpawnMatcher {
    private final Map<Long, Spawn> before;
    private final Map<Long, Spawn> untaken;
    private final Map<Long, Long> pairs = new HashMap<>();
    private final List<Long> unpaired;

    private SpawnMatcher(Map<Long, Spawn> before, Map<Long, Spawn> now) {
        this.before = before;
        untaken = new LinkedHashMap<>(now);
        unpaired = new ArrayList<>(before.keySet());
    }

    /** From each earlier handle that is not its spawn's now, to the one that is or else to 0. */
    static Map<Long, Long> moves(Map<Long, Spawn> before, Map<Long, Spawn> now) {
        SpawnMatcher matcher = new SpawnMatcher(before, now);
        matcher.pairAll();
        Map<Long, Long> moves = new LinkedHashMap<>();
        for (long entity : before.keySet()) {
            long partner = matcher.pairs.getOrDefault(entity, 0L);
            if (partner != entity) moves.put(entity, partner);
        }
        return moves;
    }

    /**
     * A spawn that names another is paired in a round after that one. Those that name each other keep their handles.
     */
    private void pairAll() {
        boolean more = true;
        while (more) {
            more = unpaired.removeIf(entity -> isSame(entity, entity) && pair(entity, entity)) || pairMoved();
        }
        unpaired.removeIf(entity -> isAlike(entity, entity)
                && spawnOf(entity).links().equals(partnerAt(entity).links())
                && pair(entity, entity));
    }

    private boolean pairMoved() {
        if (unpaired.isEmpty()) return false;
        Map<Long, Set<Long>> byFingerprint = new HashMap<>();
        untaken.forEach((entity, spawn) -> byFingerprint
                .computeIfAbsent(spawn.fingerprint(), key -> new LinkedHashSet<>())
                .add(entity));
        return unpaired.removeIf(entity -> {
            Set<Long> alike = byFingerprint.getOrDefault(spawnOf(entity).fingerprint(), Set.of());
            Optional<Long> partner =
                    alike.stream().filter(other -> isSame(entity, other)).findFirst();
            return partner.isPresent() && alike.remove(partner.get()) && pair(entity, partner.get());
        });
    }

    private boolean isAlike(long entity, long other) {
        return untaken.containsKey(other)
                && spawnOf(entity).fingerprint() == partnerAt(other).fingerprint();
    }

    private boolean isSame(long entity, long other) {
        if (!isAlike(entity, other)) return false;
        List<Long> expected = spawnOf(entity).links().stream()
                .map(link -> link == entity ? other : before.containsKey(link) ? pairs.getOrDefault(link, -1L) : link)
                .toList();
        return expected.equals(partnerAt(other).links());
    }

    private boolean pair(long entity, long partner) {
        pairs.put(entity, partner);
        untaken.remove(partner);
        return true;
    }

    private Spawn spawnOf(long entity) {
        return Objects.requireNonNull(before.get(entity));
    }

    private Spawn partnerAt(long entity) {
        return Objects.requireNonNull(untaken.get(entity));
    }
}
