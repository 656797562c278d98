package dev.mecs.behaviour.verify;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.verify.LawlessGame.Counted;
import dev.mecs.behaviour.verify.LawlessGame.Dealt;
import dev.mecs.behaviour.verify.LawlessGame.Honest;
import dev.mecs.behaviour.verify.LawlessGame.Kept;
import dev.mecs.behaviour.verify.LawlessGame.Report;
import dev.mecs.behaviour.verify.LawlessGame.Seed;
import dev.mecs.behaviour.verify.LawlessGame.Summed;
import dev.mecs.behaviour.verify.LawlessGame.Tuned;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest {
    @RegisterExtension
    final Simulations games = new Simulations(LawlessGameRegistry.get());

    private Simulation start(boolean verify, String... methods) {
        String[] names = Arrays.stream(methods).map("LawlessGame."::concat).toArray(String[]::new);
        Simulation sim = games.start(
                builder -> builder.verify(verify).only(names).resource(AtomicInteger.class, new AtomicInteger()));
        for (int seed = 1; seed <= 3; seed++) {
            sim.edit()
                    .spawn(
                            new Seed(seed),
                            new Honest(0),
                            new Counted(0),
                            new Tuned(0),
                            new Summed(0),
                            new Dealt(0),
                            new Kept(0));
        }
        return sim;
    }

    private static void assertBlames(Simulation sim, String method) {
        assertNames(assertThrows(TickException.class, () -> sim.advance(3)), "LawlessGame." + method);
    }

    @Test
    void aLawfulGamePlaysAsWithoutVerify() {
        Simulation plain = start(false, "honest");
        Simulation checked = start(true, "honest");
        for (int tick = 0; tick < 5; tick++) {
            plain.tick();
            checked.tick();
            assertThat(checked.checksum()).isEqualTo(plain.checksum());
            assertThat(checked.report().sent(Report.class))
                    .isEqualTo(plain.report().sent(Report.class));
            assertThat(checked.report().visited("LawlessGame.honest")).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"countInStatic", "sendStatic", "sumInScratch", "changeResource"})
    void theMethodThatBreaksALawIsNamed(String method) {
        assertBlames(start(true, "honest", method), method);
    }

    @Test
    void aSystemThatReadsAStaticFieldIsNotSkippedAndSoAgreesWithItsRehearsal() {
        Simulation sim = start(true, "readStatic");
        sim.advance(3);
        LawlessGame.tuning++;
        sim.tick();
        assertThat(sim.report().visited("LawlessGame.readStatic")).isEqualTo(3);
    }
}
