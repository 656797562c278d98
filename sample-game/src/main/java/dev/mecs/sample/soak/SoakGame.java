package dev.mecs.sample.soak;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components;
import dev.mecs.sample.arena.sim.Inputs;
import dev.mecs.sample.cli.SampleGame;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Jump;
import dev.mecs.sample.platformer.sim.Knockback;
import dev.mecs.sample.platformer.sim.Loot;
import dev.mecs.sample.platformer.sim.Steer;
import dev.mecs.sample.platformer.sim.Velocity;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * What a soak test has to know of a game. What players may see is written down here a second time, so that the expected
 * state depends neither on the annotations nor on the code under test.
 *
 * @param steps the precision of a component's {@code float} fields
 * @param sight null if players see every entity
 * @param hero the component of the entities that players steer
 * @param randomInput makes an input for a hero
 * @param captureTicks how many ticks lie between two captures of the state, for each room. A capture costs about as
 *     much
 */
record SoakGame(
        Set<Class<?>> serverOnly,
        Set<Class<?>> ownerOnly,
        Map<Class<?>, Float> steps,
        @Nullable SightRule sight,
        Class<?> hero,
        RandomInput randomInput,
        int captureTicks) {
    interface RandomInput {
        Object apply(Entities entities, Entity hero, SplittableRandom random);
    }

    static final SoakGame PLATFORMER = new SoakGame(
            Set.of(Loot.class),
            Set.of(Controls.class, Jump.class, Knockback.class),
            Map.of(Velocity.class, 1 / 16f),
            null,
            Controls.class,
            SoakGame::runAndJump,
            6);

    static final SoakGame ARENA = new SoakGame(
            Set.of(
                    Components.Eyes.class,
                    Components.Enemy.class,
                    Components.Orbit.class,
                    Components.Spawner.class,
                    Components.Fresh.class),
            Set.of(
                    Components.Waiting.class,
                    Components.Velocity.class,
                    Components.Bullet.class,
                    Components.Fired.class),
            Map.of(
                    Components.Position.class, 1 / 16f,
                    Components.Body.class, 1 / 16f,
                    Components.Stride.class, 1 / 16f,
                    Components.Heading.class, 0.1f,
                    Components.Aim.class, 0.02f),
            new SightRule(
                    Components.Position.class,
                    Components.Eyes.class,
                    Set.of(Components.Hero.class, Components.Boss.class, Components.Pillar.class)),
            Components.Hero.class,
            SoakGame::walkAndFire,
            30);

    static SoakGame of(SampleGame game) {
        return game instanceof ArenaGame ? ARENA : PLATFORMER;
    }

    private static Object runAndJump(Entities entities, Entity hero, SplittableRandom random) {
        Direction run = random.nextInt(3) == 0 ? Direction.LEFT : Direction.RIGHT;
        return new Steer(hero, run, random.nextBoolean(), random.nextBoolean());
    }

    private static Object walkAndFire(Entities entities, Entity hero, SplittableRandom random) {
        float aim = random.nextFloat(-3, 3);
        if (entities.singleton(Components.Match.class).phase() != Components.Phase.LOBBY) {
            return new Inputs.Steer(hero, random.nextFloat(-1, 1), random.nextFloat(-1, 1), aim, true);
        }
        // The match starts only when all are in the ring. Slowing down keeps a hero from running past it.
        Components.Position at = entities.get(hero, Components.Position.class);
        return new Inputs.Steer(hero, slowly(Arena.CENTRE_X - at.x()), slowly(Arena.CENTRE_Y - at.y()), aim, true);
    }

    private static float slowly(float distance) {
        return (float) Math.tanh(distance / 6);
    }
}
