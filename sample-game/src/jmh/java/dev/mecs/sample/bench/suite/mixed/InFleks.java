package dev.mecs.sample.bench.suite.mixed;

import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import dev.mecs.sample.bench.suite.mixed.Creature.Clock;
import dev.mecs.sample.bench.suite.mixed.Creature.Damage;
import dev.mecs.sample.bench.suite.mixed.Creature.Health;
import dev.mecs.sample.bench.suite.mixed.Creature.Position;
import dev.mecs.sample.bench.suite.mixed.Creature.Sprite;
import dev.mecs.sample.bench.suite.mixed.Creature.Velocity;
import dev.mecs.sample.bench.suite.peers.FleksWorld;
import java.util.Arrays;

final class InFleks extends FleksWorld implements MixedWorkload.Game {
    private final ComponentsHolder<Position> positions;
    private final ComponentsHolder<Velocity> velocities;
    private final ComponentsHolder<Clock> clocks;
    private final ComponentsHolder<Damage> damages;
    private final ComponentsHolder<Health> healths;
    private final ComponentsHolder<Sprite> sprites;
    private final Screen screen = new Screen();
    private final Creature[] creatures;
    private int picture;

    InFleks(int entities) {
        super(entities);
        positions = holder(Position.TYPE, new Position[entities]);
        velocities = holder(Velocity.TYPE, new Velocity[entities]);
        clocks = holder(Clock.TYPE, new Clock[entities]);
        damages = holder(Damage.TYPE, new Damage[entities]);
        healths = holder(Health.TYPE, new Health[entities]);
        sprites = holder(Sprite.TYPE, new Sprite[entities]);
        system(this::age, Clock.TYPE);
        system(this::steer, Velocity.TYPE, Position.TYPE, Clock.TYPE);
        system(this::move, Position.TYPE, Velocity.TYPE);
        system(this::arm, Damage.TYPE, Clock.TYPE);
        system(this::hurt, Health.TYPE, Damage.TYPE);
        system(this::dress, Sprite.TYPE, Health.TYPE);
        system(this::draw, Position.TYPE, Sprite.TYPE);
        creatures = new Creature[entities];
        Arrays.setAll(creatures, Creature::first);
        for (Creature creature : creatures) {
            create(creature.parts());
        }
    }

    private void age(Entity[] members, int size) {
        for (int i = 0; i < size; i++) {
            Creature.age(clocks.get(members[i]));
        }
    }

    private void steer(Entity[] members, int size) {
        for (int i = 0; i < size; i++) {
            Creature.steer(velocities.get(members[i]), positions.get(members[i]), clocks.get(members[i]));
        }
    }

    private void move(Entity[] members, int size) {
        for (int i = 0; i < size; i++) {
            Creature.move(positions.get(members[i]), velocities.get(members[i]));
        }
    }

    private void arm(Entity[] members, int size) {
        for (int i = 0; i < size; i++) {
            Creature.arm(damages.get(members[i]), clocks.get(members[i]));
        }
    }

    private void hurt(Entity[] members, int size) {
        for (int i = 0; i < size; i++) {
            Creature.hurt(healths.get(members[i]), damages.get(members[i]));
        }
    }

    private void dress(Entity[] members, int size) {
        for (int i = 0; i < size; i++) {
            Creature.dress(sprites.get(members[i]), healths.get(members[i]));
        }
    }

    private void draw(Entity[] members, int size) {
        screen.clear();
        for (int i = 0; i < size; i++) {
            Position position = positions.get(members[i]);
            screen.draw(position.x, position.y, sprites.get(members[i]).glyph);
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
