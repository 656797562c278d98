package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.TypeDescriptions;
import dev.mecs.runtime.spi.RecordFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Describes the game that one end runs, which the handshake compares with the other end's. It is text and not a hash,
 * so that a refusal can name the difference.
 *
 * @param types a description of each component and message by its name, in the order of their numbers
 * @param fingerprints of resources, by class name. A client lists all that it has, with {@link #NO_FINGERPRINT} if need
 *     be
 */
public record GameManifest(
        String game, int ticksPerSecond, Map<String, String> types, Map<String, String> fingerprints) {
    public static final String NO_FINGERPRINT = "";

    private static final int MAX_LISTED = 4;

    /** The manifest of a game's records, or of those that a view shares with its game. */
    public static GameManifest of(
            String game, int ticksPerSecond, List<RecordFactory<?>> records, Map<String, String> fingerprints) {
        return new GameManifest(game, ticksPerSecond, TypeDescriptions.of(records), new TreeMap<>(fingerprints));
    }

    void writeTo(ByteWriter out) {
        out.text(game);
        out.varint(ticksPerSecond);
        out.textMap(types);
        out.textMap(fingerprints);
    }

    static GameManifest read(ByteReader in) {
        return new GameManifest(in.text(), in.upTo(Integer.MAX_VALUE), in.textMap(), in.textMap());
    }

    /**
     * Describes how a client's manifest differs from this one, the server's. A resource that the client lacks, or that
     * has no fingerprint on the server, is no difference. Which components are toggled decides the order of rows, so it
     * matters only to a client that simulates.
     */
    public Optional<String> difference(GameManifest client, boolean lockstep) {
        if (!game.equals(client.game)) {
            return Optional.of("The server runs " + game + ", but the client is for " + client.game + ".");
        }
        List<String> causes = new ArrayList<>();
        if (ticksPerSecond != client.ticksPerSecond) {
            causes.add(both("the tick rate", ticksPerSecond, client.ticksPerSecond));
        }
        compareTypes(client.types, lockstep, causes);
        fingerprints.forEach((resource, own) -> {
            String other = client.fingerprints.getOrDefault(resource, own);
            if (!other.equals(own)) {
                causes.add(both(
                        "the fingerprint of " + resource,
                        '"' + own + '"',
                        other.equals(NO_FINGERPRINT) ? "missing" : '"' + other + '"'));
            }
        });
        if (causes.isEmpty()) {
            return Optional.empty();
        }
        int listed = Math.min(causes.size(), MAX_LISTED);
        return Optional.of("The client does not fit the server: " + String.join("; ", causes.subList(0, listed))
                + (listed < causes.size() ? "; and " + (causes.size() - listed) + " more" : "")
                + ". Use the same version of the game, with the same resources.");
    }

    private void compareTypes(Map<String, String> client, boolean lockstep, List<String> causes) {
        int before = causes.size();
        types.forEach((name, own) -> {
            String other = client.get(name);
            if (other == null) {
                causes.add("only the server has " + name);
            } else if (lockstep
                    ? !other.equals(own)
                    : !TypeDescriptions.untoggled(other).equals(TypeDescriptions.untoggled(own))) {
                causes.add(both(name, own, other));
            }
        });
        client.keySet().stream()
                .filter(name -> !types.containsKey(name))
                .forEach(name -> causes.add("only the client has " + name));
        if (causes.size() == before && !List.copyOf(types.keySet()).equals(List.copyOf(client.keySet()))) {
            causes.add("the types are in another order");
        }
    }

    private static String both(String what, Object server, Object client) {
        return what + " is " + server + " on the server, but " + client + " on the client";
    }
}
