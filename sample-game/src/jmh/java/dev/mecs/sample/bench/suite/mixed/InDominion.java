package dev.mecs.sample.bench.suite.mixed;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.mecs.sample.bench.suite.mixed.Creature.Clock;
import dev.mecs.sample.bench.suite.mixed.Creature.Damage;
import dev.mecs.sample.bench.suite.mixed.Creature.Health;
import dev.mecs.sample.bench.suite.mixed.Creature.Position;
import dev.mecs.sample.bench.suite.mixed.Creature.Sprite;
import dev.mecs.sample.bench.suite.mixed.Creature.Velocity;
import java.util.Arrays;

final class InDominion implements MixedWorkload.Game {
    private final Dominion dominion = Dominion.create();
    private final Screen screen = new Screen();
    private final Creature[] creatures;
    private int picture;

    InDominion(int entities) {
        creatures = new Creature[entities];
        Arrays.setAll(creatures, Creature::first);
        for (Creature creature : creatures) {
            dominion.createEntity(creature.parts().toArray());
        }
    }

    @Override
    public void tick() {
        age();
        steer();
        move();
        arm();
        hurt();
        dress();
        draw();
    }

    private void age() {
        for (Clock found : dominion.findCompositionsWith(Clock.class)) {
            Creature.age(found);
        }
    }

    private void steer() {
        for (Results.With3<Velocity, Position, Clock> found :
                dominion.findCompositionsWith(Velocity.class, Position.class, Clock.class)) {
            Creature.steer(found.comp1(), found.comp2(), found.comp3());
        }
    }

    private void move() {
        for (Results.With2<Position, Velocity> found : dominion.findCompositionsWith(Position.class, Velocity.class)) {
            Creature.move(found.comp1(), found.comp2());
        }
    }

    private void arm() {
        for (Results.With2<Damage, Clock> found : dominion.findCompositionsWith(Damage.class, Clock.class)) {
            Creature.arm(found.comp1(), found.comp2());
        }
    }

    private void hurt() {
        for (Results.With2<Health, Damage> found : dominion.findCompositionsWith(Health.class, Damage.class)) {
            Creature.hurt(found.comp1(), found.comp2());
        }
    }

    private void dress() {
        for (Results.With2<Sprite, Health> found : dominion.findCompositionsWith(Sprite.class, Health.class)) {
            Creature.dress(found.comp1(), found.comp2());
        }
    }

    private void draw() {
        screen.clear();
        for (Results.With2<Position, Sprite> found : dominion.findCompositionsWith(Position.class, Sprite.class)) {
            screen.draw(found.comp1().x, found.comp1().y, found.comp2().glyph);
        }
        picture = screen.digest();
    }

    @Override
    public Look look(int entity) {
        return creatures[entity].look();
    }

    @Override
    public int picture() {
        return picture;
    }
}
