package game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import org.junit.jupiter.api.Test;

class BallsTest {
    @Test
    void aKickedBallBouncesOffTheWall() {
        // While it runs, verify checks that the game is deterministic.
        try (Simulation sim = Main.builder().verify(true).build()) {
            Entity ball = sim.edit().spawn(new Owner(1), new Balls.Position(Balls.WIDTH - 1), new Balls.Velocity(0));

            sim.submit(1, new Balls.Kick(ball, 10));
            sim.advance(3);

            assertEquals(new Balls.Position(Balls.WIDTH - 2), sim.entities().get(ball, Balls.Position.class));
        }
    }
}
