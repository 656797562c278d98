package dev.mecs.behaviour.files;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.drift.DriftGame;
import dev.mecs.behaviour.drift.DriftGame.Quirk;
import dev.mecs.behaviour.market.Market;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.memory.Memory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A game's process, for {@link ProcessesTest}. Its arguments are what to do, and the file. */
final class Host {
    static final int CROWD = 200_000;

    /** What is to be killed also stops by itself, in case the test dies first. */
    private static final int MAX_TICKS = 20_000;

    private Host() {}

    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[1]);
        switch (args[0]) {
            case "continue" -> continueFrom(file);
            case "save" -> save(file);
            case "abandon" -> recordWithoutClosing(file);
            case "exit" -> exitFromATick();
            default -> record(file);
        }
    }

    private static void exitFromATick() {
        Runner runner = Runner.of(Market.builder().build()).afterTick(() -> System.exit(0));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            runner.close();
            System.out.print("closed");
        }));
        runner.start();
    }

    private static void continueFrom(Path file) throws IOException {
        try (Simulation sim = Market.builder().seed(0).threads(3).build()) {
            sim.restore(Snapshot.read(file));
            sim.record(file.resolveSibling("run"));
            Market.play(sim, 40);
            sim.snapshot().writeTo(file);
        }
    }

    private static void save(Path file) {
        try (Simulation sim = DriftGame.builder(Quirk.NONE).build()) {
            DriftGame.populate(sim, CROWD);
            while (sim.tickNumber() < MAX_TICKS) {
                sim.tick();
                sim.snapshot().writeTo(file);
            }
        } catch (IOException e) {
            System.out.print(e.getMessage());
        }
    }

    private static void recordWithoutClosing(Path file) throws IOException {
        Simulation sim = Market.builder().build();
        sim.record(file, 5, 64);
        Market.play(sim, 1_000);
        UncheckedIOException failure = assertThrows(UncheckedIOException.class, sim::close);
        sim.close();
        System.out.print(Memory.used() + " bytes left after: " + failure.getMessage());

        try (Simulation warned = Market.builder().build()) {
            Recording recording = warned.record(file, 5, 64);
            Market.play(warned, 1_000);
            assertThrows(IOException.class, recording::flush);
        }

        Simulation reloaded = Market.builder().build();
        reloaded.record(file, 5, 64);
        Market.play(reloaded, 1_000);
        reloaded.reload(Market.builder());
        assertThrows(UncheckedIOException.class, reloaded::close);
        System.out.print("\nreported after a reload too");
    }

    private static void record(Path file) throws IOException {
        try (Simulation sim = Market.builder().build()) {
            Recording recording = sim.record(file, 50, 64);
            try {
                while (sim.tickNumber() < MAX_TICKS) {
                    Market.play(sim, 200);
                    recording.flush();
                    System.out.println("flushed " + sim.tickNumber());
                }
                System.in.read();
            } catch (IOException e) {
                Market.play(sim, 200);
                assertThrows(IOException.class, recording::close);
                System.out.print("played on after: " + e.getMessage());
            }
        }
    }
}
