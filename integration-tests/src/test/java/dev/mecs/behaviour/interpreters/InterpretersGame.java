package dev.mecs.behaviour.interpreters;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;

@SuppressWarnings("MECS008") // Its tests reach into it.
@EcsGame
final class InterpretersGame {
    record Point(int x, int y) {}

    /** Lets a test run code in the middle of a read. */
    record Tripwire(int unused) {
        static Runnable onConstruction = () -> {};

        Tripwire {
            onConstruction.run();
        }
    }

    @Component
    record Trap(Tripwire wire, int after) {}

    @Component
    record Body(int mass, Point at) {}

    @Component
    record Marked() {}

    @Message
    record Run(@Recipient Entity entity) {}

    @Query
    @Without(Marked.class)
    interface Unmarked {
        Entity entity();

        BodyWriter body();
    }

    interface Script {
        void run(BodyWriter body, EntityLibrary library, EntityQuery<Unmarked> unmarked);
    }

    @Interpreter
    static void run(
            Run run, BodyWriter body, EntityLibrary library, EntityQuery<Unmarked> unmarked, @Resource Script script) {
        script.run(body, library, unmarked);
    }
}
