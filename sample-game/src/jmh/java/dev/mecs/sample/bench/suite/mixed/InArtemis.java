package dev.mecs.sample.bench.suite.mixed;

import com.artemis.ComponentMapper;
import com.artemis.EntityEdit;
import dev.mecs.sample.bench.suite.mixed.Creature.Clock;
import dev.mecs.sample.bench.suite.mixed.Creature.Damage;
import dev.mecs.sample.bench.suite.mixed.Creature.Health;
import dev.mecs.sample.bench.suite.mixed.Creature.Position;
import dev.mecs.sample.bench.suite.mixed.Creature.Sprite;
import dev.mecs.sample.bench.suite.mixed.Creature.Velocity;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import dev.mecs.sample.bench.suite.peers.ArtemisWorld;
import java.util.Arrays;
import java.util.List;

final class InArtemis extends ArtemisWorld implements MixedWorkload.Game {
    private final Creature[] creatures;
    private final Draw draw;

    InArtemis(int entities, Draw draw) {
        super(entities, new Age(), new Steer(), new Move(), new Arm(), new Hurt(), new Dress(), draw);
        this.draw = draw;
        creatures = new Creature[entities];
        Arrays.setAll(creatures, entity -> blank(world.edit(world.create())).filled(entity));
    }

    private static Creature blank(EntityEdit edit) {
        return new Creature(
                edit.create(Position.class),
                edit.create(Velocity.class),
                edit.create(Clock.class),
                edit.create(Damage.class),
                edit.create(Health.class),
                edit.create(Sprite.class));
    }

    @Override
    public Look look(int entity) {
        return creatures[entity].look();
    }

    @Override
    public int picture() {
        return draw.picture;
    }

    private static final class Age extends ArtemisLoop {
        Age() {
            super(List.of(Clock.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Clock> clocks = world.getMapper(Clock.class);
            for (int i = 0; i < size; i++) {
                Creature.age(clocks.get(ids[i]));
            }
        }
    }

    private static final class Steer extends ArtemisLoop {
        Steer() {
            super(List.of(Velocity.class, Position.class, Clock.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
            ComponentMapper<Position> positions = world.getMapper(Position.class);
            ComponentMapper<Clock> clocks = world.getMapper(Clock.class);
            for (int i = 0; i < size; i++) {
                Creature.steer(velocities.get(ids[i]), positions.get(ids[i]), clocks.get(ids[i]));
            }
        }
    }

    private static final class Move extends ArtemisLoop {
        Move() {
            super(List.of(Position.class, Velocity.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Position> positions = world.getMapper(Position.class);
            ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
            for (int i = 0; i < size; i++) {
                Creature.move(positions.get(ids[i]), velocities.get(ids[i]));
            }
        }
    }

    private static final class Arm extends ArtemisLoop {
        Arm() {
            super(List.of(Damage.class, Clock.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Damage> damages = world.getMapper(Damage.class);
            ComponentMapper<Clock> clocks = world.getMapper(Clock.class);
            for (int i = 0; i < size; i++) {
                Creature.arm(damages.get(ids[i]), clocks.get(ids[i]));
            }
        }
    }

    private static final class Hurt extends ArtemisLoop {
        Hurt() {
            super(List.of(Health.class, Damage.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Health> healths = world.getMapper(Health.class);
            ComponentMapper<Damage> damages = world.getMapper(Damage.class);
            for (int i = 0; i < size; i++) {
                Creature.hurt(healths.get(ids[i]), damages.get(ids[i]));
            }
        }
    }

    private static final class Dress extends ArtemisLoop {
        Dress() {
            super(List.of(Sprite.class, Health.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Sprite> sprites = world.getMapper(Sprite.class);
            ComponentMapper<Health> healths = world.getMapper(Health.class);
            for (int i = 0; i < size; i++) {
                Creature.dress(sprites.get(ids[i]), healths.get(ids[i]));
            }
        }
    }

    static final class Draw extends ArtemisLoop {
        private final Screen screen = new Screen();
        private int picture;

        Draw() {
            super(List.of(Position.class, Sprite.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Position> positions = world.getMapper(Position.class);
            ComponentMapper<Sprite> sprites = world.getMapper(Sprite.class);
            screen.clear();
            for (int i = 0; i < size; i++) {
                Position position = positions.get(ids[i]);
                screen.draw(position.x, position.y, sprites.get(ids[i]).glyph);
            }
            picture = screen.digest();
        }
    }
}
