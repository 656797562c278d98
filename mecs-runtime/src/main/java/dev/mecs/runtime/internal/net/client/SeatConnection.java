package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import dev.mecs.runtime.internal.engine.ViewBuilder;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.GameManifest;
import dev.mecs.runtime.internal.net.protocol.PrefabFingerprints;
import dev.mecs.runtime.internal.prediction.ClientPredictor;
import dev.mecs.runtime.internal.rollback.Rollback;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A session with a client's seat, and the code that it feeds the view through. A reload may need another. */
final class SeatConnection {
    static final String COULD_NOT_START = "The client could not start.";

    final Session session;
    final RemoteSource source;
    final @Nullable HostedSimulation peer;

    /** Connects, and waits for the state. A failure leaves nothing open. */
    static SeatConnection open(
            Destination to,
            ViewBuilder view,
            @Nullable SimulationBuilder game,
            @Nullable ClientPredictor predictor,
            @Nullable Session earlier)
            throws IOException {
        SeatConnection connection = new SeatConnection(to, view, game, predictor, earlier);
        if (connection.source.start()) return connection;
        CloseReason why = Objects.requireNonNull(connection.session.closeReason());
        connection.source.disconnect(COULD_NOT_START);
        throw why.kind() == CloseReason.Kind.FINAL
                ? new RefusedException(why.reason())
                : new IOException("Could not connect to " + to.address() + ". " + why.reason());
    }

    private SeatConnection(
            Destination to,
            ViewBuilder view,
            @Nullable SimulationBuilder game,
            @Nullable ClientPredictor predictor,
            @Nullable Session earlier)
            throws IOException {
        Path recordings = to.recordings();
        peer = game == null || recordings == null ? null : HostedSimulation.buildPeer(game);
        Rollback rollback = null;
        try {
            if (game != null && peer != null) {
                view.checkFits(peer);
                if (to.rollbackTicks() > 0) rollback = new Rollback(game, peer, to.rollbackTicks());
            }
            GameManifest manifest = manifest(view, peer, predictor == null ? null : game);
            session = new Session(to.transport().open(), to.options(), manifest, peer != null, earlier);
        } catch (IOException | RuntimeException | Error e) {
            if (rollback != null) rollback.close();
            if (peer != null) peer.close();
            throw e;
        }
        source = peer != null
                ? new LockstepSource(session, peer, rollback, Objects.requireNonNull(recordings))
                : new DeltaSource(session, TypeRegistry.ofView(view.descriptor().contents()), predictor);
    }

    static GameManifest manifest(ViewBuilder view, @Nullable HostedSimulation peer, @Nullable SimulationBuilder ahead) {
        ViewDescriptor descriptor = view.descriptor();
        Map<String, String> fingerprints = new HashMap<>(
                peer != null
                        ? PrefabFingerprints.addTo(peer.fingerprints(), peer.typeRegistry())
                        : view.fingerprints());
        if (ahead != null) ahead.fingerprints(GameManifest.NO_FINGERPRINT).forEach(fingerprints::putIfAbsent);
        for (Class<?> type : peer != null ? peer.resources().keySet() : view.resourceTypes()) {
            fingerprints.putIfAbsent(descriptor.resourceName(type), GameManifest.NO_FINGERPRINT);
        }
        return GameManifest.of(
                descriptor.game(),
                descriptor.contents().ticksPerSecond(),
                descriptor.contents().records().subList(0, descriptor.gameRecords()),
                fingerprints);
    }

    /** Whether this session, with the peer that it has, can go on feeding that view. */
    boolean suits(ViewBuilder view) {
        if (peer != null) {
            view.checkFollows(peer);
            return true;
        }
        GameManifest next = manifest(view, null, null);
        return session.closeReason() == null
                && session.manifest().difference(next, false).isEmpty()
                && session.manifest().fingerprints().equals(next.fingerprints());
    }
}
