package game;

import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;

/** The game loop. */
public final class Main {
    private static final int FRAME_MILLIS = 100;
    private static final int TICKS = 20;

    private Main() {}

    /** The game's settings and resources, for main, the tests and mecs.jar's --game game.Main::builder. */
    public static Simulation.Builder builder() {
        return Simulation.builder(BallsRegistry.get()).seed(7);
    }

    public static void main(String[] args) throws InterruptedException {
        try (Simulation sim = builder().build();
                Runner runner = Runner.of(sim);
                View view = View.builder(ScreenRegistry.get()).join(sim)) {
            while (view.tickNumber() < TICKS) {
                Thread.sleep(FRAME_MILLIS);
                runner.update(FRAME_MILLIS / 1000.0);
                view.update(FRAME_MILLIS / 1000.0);
            }
        }
    }
}
