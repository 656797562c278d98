package dev.mecs.processor.fixes.parts;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Entity;

/** The types that all cases share, so that a case costs javac only what it declares itself. */
@SuppressWarnings({"MECS010", "MECS012"}) // The games are compiled while the tests run.
public final class Parts {
    public enum Phase {
        LOBBY,
        PLAYING
    }

    @Component
    public record Position(float x) {}

    @Component
    public record Velocity(float x) {}

    @Component
    public record Health(int points) {}

    @Component
    public record Frozen() {}

    @Component(scope = Scope.VIEW)
    public record Glow(float x) {}

    @Component(singleton = true)
    public record Arena(float width) {}

    @Component(singleton = true)
    public record Match(Phase phase) {}

    @Message(input = true)
    public record Push(@Recipient Entity entity, float x) {}

    @Message
    public record Ping() {}

    @Query
    public interface Seen {
        PositionReader position();
    }

    @Query
    public interface Moved {
        PositionWriter position();
    }

    public static final class Grid {
        public int size;
    }

    private Parts() {}
}
