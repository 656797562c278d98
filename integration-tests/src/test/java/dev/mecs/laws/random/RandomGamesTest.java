package dev.mecs.laws.random;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.laws.Dice;
import dev.mecs.laws.parts.Terrain;
import dev.mecs.runtime.GameRegistry;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

/** Skipping, threads, {@code verify}, restores and replays change nothing in random games under random play. */
class RandomGamesTest {
    private static final int COMPILATIONS = 3;
    private static final int GAMES_PER_COMPILATION = 6;
    private static final int TICKS = 100;

    /** What the games that were played must hold between them. */
    private static final List<String> FEATURES = List.of(
            "@Step(",
            "every =",
            "@EcsSystem @When(",
            "@Interpreter @When(",
            "@Interpreter @With",
            "It is off.",
            "SeasonWriter",
            "@With(",
            "@Without(",
            "@WithAny(",
            "@Maybe ",
            "@Previous ",
            "@FromParent ",
            "@FromParent @Previous ",
            ".findOrNull(",
            ".count()",
            ".within(",
            ".where(",
            "@OrderBy(",
            "Writer value();",
            "@Builds ",
            "@Resource Grid",
            "@Resource Terrain",
            "@Scratch ",
            ".nextBoolean()",
            ".number()",
            ".spawn(",
            ".loopback(new Poke",
            ".send(2, ",
            "@OnAdded(",
            "@OnChanged(",
            "@OnRemoved(");

    private final ExecutorService pool = Executors.newFixedThreadPool(3);
    private final Terrain terrain = new Terrain();
    private final Set<String> featuresPlayed = new HashSet<>();
    private final DoubleSummaryStatistics skippedShares = new DoubleSummaryStatistics();

    @Property(
            tries = COMPILATIONS,
            seed = "1",
            shrinking = ShrinkingMode.OFF,
            edgeCases = EdgeCasesMode.NONE,
            afterFailure = AfterFailureMode.RANDOM_SEED)
    void everyWayOfRunningAgrees(@ForAll("seeds") List<Long> seeds) throws IOException {
        List<RandomGame> games = seeds.stream().map(RandomGame::of).toList();
        try (CompiledGames compiled = new CompiledGames(games)) {
            for (RandomGame game : games) {
                try {
                    play(game, compiled.registry(game));
                } catch (AssertionError | RuntimeException | ReflectiveOperationException failure) {
                    throw game.failure(failure);
                }
            }
        }
    }

    @AfterProperty
    void playReachedEveryFeature() {
        pool.shutdown();
        // A game has failed, and a second failure would hide its seed.
        if (skippedShares.getCount() < COMPILATIONS * GAMES_PER_COMPILATION) return;
        assertThat(featuresPlayed).containsExactlyElementsIn(FEATURES);
        assertWithMessage("share of runs skipped")
                .that(skippedShares.getAverage())
                .isGreaterThan(0.3);
        assertWithMessage("game code ran on a helper thread")
                .that(terrain.wasUsedByHelper())
                .isTrue();
    }

    @Provide
    Arbitrary<List<Long>> seeds() {
        return Arbitraries.randomValue(Random::nextLong).list().ofSize(GAMES_PER_COMPILATION);
    }

    private void play(RandomGame game, GameRegistry registry) throws IOException {
        Dice dice = new Dice(~game.seed());
        try (Lockstep lockstep = new Lockstep(registry, game.seed(), terrain, this::startHelper)) {
            RandomHost host = new RandomHost(dice, lockstep.entities(), lockstep::everywhere);
            host.populate();
            for (int tick = 0; tick < TICKS; tick++) {
                // Quiet ticks let systems fall asleep, and only a sleeping system can miss a change.
                for (int acts = dice.pick(List.of(0, 0, 0, 0, 1, 1, 3)); acts > 0; acts--) {
                    host.act();
                }
                lockstep.tickAndCompare();
            }
            lockstep.assertReplays();
            skippedShares.accept(lockstep.skippedShare());
        }
        FEATURES.stream().filter(game.source()::contains).forEach(featuresPlayed::add);
    }

    /** On a busy machine the caller could do all the work before a helper wakes, so the first ones get a head start. */
    private void startHelper(Runnable helper) {
        Semaphore started = new Semaphore(0);
        pool.execute(() -> {
            started.release();
            helper.run();
        });
        if (!terrain.wasUsedByHelper()) started.acquireUninterruptibly();
    }
}
