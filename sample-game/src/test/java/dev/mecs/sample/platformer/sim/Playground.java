package dev.mecs.sample.platformer.sim;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import dev.mecs.sample.platformer.level.LevelException;
import dev.mecs.sample.platformer.level.LevelParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Runs the whole game in a small level, with {@code verify} on, and closes it after the test. */
final class Playground implements AfterEachCallback {
    private final List<TickReport> reports = new ArrayList<>();
    private Simulation sim;

    /** Starts a level with player 1 in it, and lets everything settle for a few ticks. */
    void start(String level) throws LevelException {
        start(level, 1);
    }

    void start(String level, long seed) throws LevelException {
        close();
        reports.clear();
        sim = Simulation.builder(PlatformerRegistry.get())
                .seed(seed)
                .verify(true)
                .resource(TileMap.class, LevelParser.parse("test", level))
                .build();
        sim.submit(new PlayerJoined(1));
        advance(4);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    private void close() {
        if (sim != null) sim.close();
    }

    Simulation sim() {
        return sim;
    }

    void advance(int ticks) {
        for (int i = 0; i < ticks; i++) {
            sim.tick();
            reports.add(sim.report());
        }
    }

    /** Ticks until the condition holds, and gives the number of ticks. It fails after 20 seconds of play. */
    int until(BooleanSupplier condition) {
        int ticks = 0;
        while (!condition.getAsBoolean()) {
            assertWithMessage("ticks waited").that(++ticks).isAtMost(1200);
            advance(1);
        }
        return ticks;
    }

    void run(Direction way) {
        hold(way, false, false);
    }

    void hold(Direction run, boolean jump, boolean fire) {
        sim.submit(1, new Steer(hero(), run, jump, fire));
    }

    List<Entity> all(Class<?> component) {
        return sim.entities().with(component);
    }

    Entity the(Class<?> component) {
        assertThat(all(component)).hasSize(1);
        return all(component).get(0);
    }

    Entity hero() {
        return owned(1, Hero.class);
    }

    Entity owned(int player, Class<?> component) {
        return all(component).stream()
                .filter(entity -> get(entity, Owner.class).player() == player)
                .findFirst()
                .orElseThrow();
    }

    <C> C get(Entity entity, Class<C> component) {
        return sim.entities().get(entity, component);
    }

    <C> C hero(Class<C> component) {
        return get(hero(), component);
    }

    float x(Entity entity) {
        return get(entity, Position.class).x();
    }

    float feet(Entity entity) {
        return get(entity, Position.class).y() + get(entity, Size.class).halfHeight();
    }

    /** Every message of the type that was sent since the start. */
    <M> List<M> sent(Class<M> message) {
        return reports.stream().flatMap(report -> report.sent(message).stream()).toList();
    }
}
