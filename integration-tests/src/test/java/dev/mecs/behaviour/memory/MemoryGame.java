package dev.mecs.behaviour.memory;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Tick;

@EcsGame
final class MemoryGame {
    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Cargo(@Capacity(60) long[] crates) {}

    @Component
    record Breeds() {}

    @Component
    record Aims(@Relation(onDestroy = OnDestroy.REMOVE) Entity target) {}

    @Message
    record Flood(int count) {}

    @Query
    interface Placed {
        PositionReader position();
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }

    @EcsSystem
    @With(Breeds.class)
    static void breed(Commands commands) {
        commands.spawn(new Breeds(), new Position(0, 0));
    }

    @Interpreter
    static void flood(Flood flood, EntityLibrary library) {
        library.spawnMany(flood.count(), new Position(0, 0));
    }
}
