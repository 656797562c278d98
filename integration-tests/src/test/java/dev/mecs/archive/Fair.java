package dev.mecs.archive;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Predictable;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Rng;

/** The game of the archived files of version 2. It uses all that the version added, and must never change. */
@EcsGame
final class Fair {
    @Component(history = 4)
    record Place(float x) {}

    @Component(toggled = true)
    record Dizzy(int turns) {}

    @Component
    record Balloon(@Capacity(8) String colour) {}

    @Component
    record Stall() {}

    @Message(input = true)
    record Spin(@Recipient Entity guest, int turns) {}

    @Message
    record Bell(int strokes) {}

    static final Prefab VISITOR = Prefab.of(new Place(0)).child(Prefab.of(new Balloon("ros\u00e9")));

    @Startup
    static void open(EntityLibrary library, Commands commands) {
        library.spawn(VISITOR, new Owner(1));
        commands.sendAbout(library.spawn(new Stall()), new Bell(12));
    }

    @EcsSystem
    @Without(Dizzy.class)
    static void stroll(PlaceWriter place, @Predictable Rng rng) {
        place.x(place.x() + rng.nextFloat());
    }

    @EcsSystem(every = 5)
    @With(Stall.class)
    static void attract(Entity stall, Commands commands, Rng rng) {
        commands.spawn(VISITOR, new Place(rng.nextFloat()));
        commands.setFor(stall, new Dizzy(1), 2);
    }

    @Interpreter
    static void spin(Spin spin, EntityLibrary library) {
        library.setFor(spin.guest(), new Dizzy(spin.turns()), 10 * spin.turns());
    }
}
