package dev.mecs.behaviour.leftovers;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.leftovers.LeftoversGame.Knock;
import dev.mecs.behaviour.leftovers.LeftoversGame.Running;
import dev.mecs.behaviour.leftovers.LeftoversGame.Square;
import dev.mecs.behaviour.leftovers.LeftoversGame.Total;
import dev.mecs.behaviour.leftovers.LeftoversGame.Weight;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an earlier call left in a heap object is in no snapshot, so no result may quietly depend on it. */
class LeftoversTest {
    @RegisterExtension
    final Simulations games = new Simulations(LeftoversGameRegistry.get());

    private Simulation start(UnaryOperator<Simulation.Builder> options, String... methods) {
        Simulation sim = games.start(builder -> options.apply(builder.only(methods)));
        sim.edit().spawnMany(600, new Weight(2), new Total(0), new Running(0), new Square(0));
        return sim;
    }

    private static void play(Simulation sim, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            if (sim.tickNumber() % 5 == 4) {
                sim.edit().spawn(new Weight(1));
            }
            sim.submit(new Knock());
            sim.tick();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"build read", "knock", "remember"})
    void skippingThreadsAndRestoresChangeNoChecksum(String names) {
        String[] methods = names.split(" ");
        Simulation plain = start(builder -> builder, methods);
        play(plain, 12);
        Simulation restored = start(builder -> builder, methods);
        restored.restore(plain.snapshot());
        play(plain, 12);
        play(restored, 12);
        assertThat(restored.checksum()).isEqualTo(plain.checksum());

        for (Simulation other : List.of(
                start(builder -> builder.executeAllSystems(true), methods),
                start(builder -> builder.verify(true), methods),
                start(builder -> Simulations.splitting(builder, 2, games.pool(1)), methods))) {
            play(other, 24);
            assertThat(other.checksum()).isEqualTo(plain.checksum());
        }
    }

    @Test
    void aBuilderStartsFromANewObject() {
        Simulation sim = start(builder -> builder, "build", "read");
        play(sim, 12);
        assertThat(sim.entities().get(sim.entities().with(Total.class).get(0), Total.class))
                .isEqualTo(new Total(1_202));
    }

    @ParameterizedTest
    @ValueSource(strings = {"forEachEntity", "oncePerTick"})
    void aSystemWhoseResultDependsOnItsScratchIsNamedWithoutVerify(String method) {
        Simulation sim = start(builder -> builder, method);
        assertNames(assertThrows(TickException.class, () -> play(sim, 3)), "LeftoversGame." + method, "@Scratch");
    }

    @Test
    void verifyStillCoversTheOtherSystemsInATickThatChecksAScratch() {
        Simulation sim = start(builder -> builder.verify(true), "remember", "tellTime");
        assertNames(assertThrows(TickException.class, sim::tick), "LeftoversGame.tellTime");
    }
}
