package dev.mecs.runtime.internal.net.agones;

import java.io.IOException;
import java.util.Set;

/**
 * This server's {@code GameServer} as the cluster has it, which is what allocations see. A change that the sidecar has
 * accepted shows here only later.
 *
 * @param hasBeenReady whether it is past the request to be ready, so that another would undo an allocation
 * @param lastAllocated changes at each allocation, and is empty before the first
 * @param draining whether the Fleet's {@code allocationOverflow} has labelled it
 * @param capacity that of the counter of rooms, or 0 if there is none
 */
public record GameServerState(
        boolean hasBeenReady, String fingerprint, String lastAllocated, boolean draining, long capacity) {
    private static final Set<String> READY_STATES = Set.of("RequestReady", "Ready", "Reserved", "Allocated");

    static GameServerState of(String answer) throws IOException {
        JsonFields json = new JsonFields(answer);
        return new GameServerState(
                READY_STATES.contains(json.text("status", "state")),
                metadata(json, "annotations", "agones.dev/sdk-fingerprint"),
                metadata(json, "annotations", "agones.dev/last-allocated"),
                metadata(json, "labels", "mecs.dev/draining").equals("true"),
                json.number("status", "counters", "rooms", "capacity"));
    }

    /** Protocol Buffers' JSON allows either spelling. */
    private static String metadata(JsonFields json, String map, String key) {
        String value = json.text("object_meta", map, key);
        return value.isEmpty() ? json.text("objectMeta", map, key) : value;
    }
}
