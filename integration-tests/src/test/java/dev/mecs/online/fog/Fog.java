package dev.mecs.online.fog;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;

/** A game that hides nothing, unless its host gives it something hidden to start with. */
@EcsGame
public final class Fog {
    @Component
    public record Treasure(int worth) {}

    /** The component that start-up gives the treasure. */
    public record Cover(Object component) {}

    @Component
    public record Plain() {}

    @Startup
    static void bury(EntityLibrary library, @Resource Cover cover) {
        library.spawn(new Treasure(42), cover.component());
    }

    @EcsView(game = Fog.class)
    static final class Chart {
        @ViewSystem
        static void draw(TreasureReader treasure) {}
    }

    public static Simulation.Builder builder(Object cover) {
        return Simulation.builder(FogRegistry.get()).resource(Cover.class, new Cover(cover));
    }

    public static View.Builder view() {
        return View.builder(ChartRegistry.get());
    }
}
