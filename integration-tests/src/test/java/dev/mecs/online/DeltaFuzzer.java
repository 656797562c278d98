package dev.mecs.online;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.replication.RemoteSubscriber;
import dev.mecs.runtime.internal.replication.UpdateQueue;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.testing.Fuzzer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Whatever a server sends, a client shows a state that can be read, or stops and says why. */
public final class DeltaFuzzer extends Fuzzer {
    private static final TypeRegistry TYPE_REGISTRY = TypeRegistry.of((GameDescriptor) BazaarRegistry.get());

    @Component(scope = Scope.VIEW)
    record Depth(int level) {}

    /** Follows what a delta can link. */
    @EcsView(game = Bazaar.class)
    static final class Climber {
        @OnAdded(ChildOf.class)
        static void adopt(Entity child, EntityLibrary library) {
            library.set(child, new Depth(0));
        }

        @ViewSystem
        static void climb(DepthWriter depth, @FromParent DepthReader parent) {
            depth.level(parent == null ? 0 : parent.level() + 1);
        }

        @ViewSystem(order = 1)
        static void read(@Maybe Bazaar.Sign sign, @Maybe @Interpolated GlideReader glide, Entity entity) {}

        @Interpreter
        static void hear(Bazaar.Bid bid) {}
    }

    public static void main(String[] args) throws Exception {
        new DeltaFuzzer().writeSeeds(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        new DeltaFuzzer().feed(input);
    }

    @Override
    protected List<byte[]> seeds() {
        Script script = new Script();
        try (HostedSimulation sim = HostedSimulation.build(Bazaar.builder(), true)) {
            EntityLibrary edit = sim.edit();
            Entity root = edit.spawn(new Bazaar.Glide(0), new Bazaar.Sign("é", true));
            Entity child = edit.spawn(new ChildOf(root), new Bazaar.Aim(root), new Bazaar.Glide(1));
            Entity last = edit.spawn(new ChildOf(child), new Bazaar.Shield());
            UpdateSource feed =
                    sim.publisher().subscribeLocal(sim.playerSlots().acquire(1).announce(), false, 0);
            for (int tick = 0; tick < 3; tick++) {
                UpdateQueue updates = new UpdateQueue();
                feed.receive(updates);
                if (!updates.messages().isEmpty()) {
                    ByteWriter addressed = new ByteWriter();
                    addressed.varint(tick + 1);
                    addressed.sized(updates.messages());
                    script.record(RecordKind.SENT, addressed);
                }
                script.add(Script.DELTA, updates.deltas().toArray());
                edit.set(last, new ChildOf(tick == 0 ? root : child));
                edit.set(root, new Bazaar.Sign("a".repeat(tick), tick == 0));
                edit.setFor(child, new Bazaar.Glide(tick + 2), 9);
                edit.destroy(tick == 1 ? child : Entity.NONE);
                sim.tick();
            }
        }
        FrameBuffer frames = new FrameBuffer();
        new FrameWriter(TYPE_REGISTRY).message(frames, 0, 0, new Bazaar.Bid(1, 2, "note"));
        ByteWriter sent = new ByteWriter();
        sent.varint(1);
        sent.sized(frames);
        script.record(RecordKind.SENT, sent)
                .add(Script.DATAGRAM, new byte[] {0, 50, 0, 0, 0, 0, 0})
                // A parity fragment of a delta that never becomes whole.
                .add(Script.DATAGRAM, new byte[] {1, 49, 8, 2, 2, 0, -48, 15, 7, 7})
                .add(Script.DATAGRAM, new byte[] {1, 51, 9, 2, 1, 1, 1, 0})
                .add(Script.DATAGRAM, new byte[] {1, 52, 9, 2, 0, 1, 0, 9});
        return List.of(script.toBytes(0), chainedSeed());
    }

    private static byte[] chainedSeed() {
        Script script = new Script();
        try (HostedSimulation sim = HostedSimulation.build(Bazaar.builder(), true)) {
            EntityLibrary edit = sim.edit();
            Entity signed = edit.spawn(new Bazaar.Glide(0), new Bazaar.Sign("é", true));
            for (int i = 0; i < 5; i++) edit.spawn(new Bazaar.Spot(0), new Bazaar.Drift(i * i * i));
            RemoteSubscriber feed =
                    sim.publisher().subscribeRemote(sim.playerSlots().acquire(1).announce(), 0);
            for (int number = 1; number <= 4; number++) {
                ByteWriter delta = new ByteWriter();
                feed.write(delta, number, number > 1);
                script.add(Script.DELTA, delta.toArray());
                edit.set(signed, new Bazaar.Sign("a".repeat(number - 1), number == 1));
                edit.setFor(signed, new Bazaar.Glide(number), 9);
                edit.spawn(new Bazaar.Aim(signed));
                sim.tick();
            }
        }
        return script.toBytes(0);
    }

    @Override
    protected boolean feed(byte[] input) throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.impersonateServer(connection -> Script.play(input, connection, () -> {}));
            Client.Builder builder =
                    network.client().timeout(Duration.ofMillis(500)).reconnectFor(Duration.ZERO);
            View view = network.own(
                            builder.join(View.builder(ClimberRegistry.get()).memoryLimit(1 << 24)))
                    .view();
            for (int frame = 0; frame < 3; frame++) {
                network.pass(100 * SimulatedNetwork.MILLI);
                view.update(0.1);
                view.entities().with().forEach(view.entities()::children);
            }
            return view.disconnected().isEmpty();
        } catch (IOException | IllegalArgumentException refusal) {
            return false;
        }
    }
}
