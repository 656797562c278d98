package game;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Tick;

/** The simulation: each player has a ball, which bounces between two walls once it is kicked. */
@EcsGame(ticksPerSecond = 10)
public final class Balls {
    static final int WIDTH = 30;

    // The compiler generates PositionReader and PositionWriter from this.
    @Component
    record Position(float x) {}

    @Component
    record Velocity(float x) {}

    /** A player may send only input, and only to what it owns. */
    @Message(input = true)
    record Kick(@Recipient Entity ball, float speed) {}

    private Balls() {}

    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library) {
        library.spawn(new Owner(joined.player()), new Position(0), new Velocity(0));
    }

    @Interpreter
    static void kick(Kick kick, VelocityWriter velocity) {
        velocity.x(kick.speed());
    }

    /** A system runs for each entity that has what its parameters name. Only this one may write Position. */
    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(Math.max(0, Math.min(WIDTH, position.x() + velocity.x() * tick.seconds())));
    }

    /** Readers run after writers. Without @Previous, this and move would each have to run after the other. */
    @EcsSystem
    static void bounce(VelocityWriter velocity, @Previous PositionReader position) {
        if (position.x() <= 0) velocity.x(Math.abs(velocity.x()));
        if (position.x() >= WIDTH) velocity.x(-Math.abs(velocity.x()));
    }
}
