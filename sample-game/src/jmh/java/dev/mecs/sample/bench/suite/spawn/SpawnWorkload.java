package dev.mecs.sample.bench.suite.spawn;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.ComponentMapper;
import com.artemis.utils.IntBag;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.collection.MutableEntityBag;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import dev.mecs.sample.bench.suite.peers.ArtemisWorld;
import dev.mecs.sample.bench.suite.peers.FleksWorld;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.List;
import java.util.stream.IntStream;
import kotlin.Unit;

/** {@link Spawn} for every engine. The result is one digest of all that the engine's own query finds. */
public final class SpawnWorkload extends Workload {
    public static final class Position extends Part<Position> {
        static final ComponentType<Position> TYPE = new ComponentType<>() {};
        float x;
        float y;

        @Override
        public ComponentType<Position> type() {
            return TYPE;
        }
    }

    public static final class Velocity extends Part<Velocity> {
        static final ComponentType<Velocity> TYPE = new ComponentType<>() {};
        float x;
        float y;

        @Override
        public ComponentType<Velocity> type() {
            return TYPE;
        }
    }

    public SpawnWorkload(int entities) {
        super(entities);
    }

    @Override
    public Running start(Engine engine) {
        return switch (engine) {
            case MECS -> new InMecs();
            case ARTEMIS -> new InArtemis(new Move());
            case DOMINION -> new InDominion();
            case FLEKS -> new InFleks();
            case ARRAYS -> new InArrays();
        };
    }

    @Override
    protected IntStream samples() {
        return IntStream.of(0);
    }

    @Override
    protected double expected(int all, long ticks) {
        return IntStream.range(0, entities)
                .mapToDouble(i -> digest(i + SECONDS, ticks + 2 * SECONDS))
                .sum();
    }

    /** A whole number, so that the order of adding does not matter. */
    private static double digest(float x, float y) {
        return Float.floatToIntBits(x) + 3.0 * Float.floatToIntBits(y);
    }

    private static Position place(Position position, int i, long round) {
        position.x = i;
        position.y = round;
        return position;
    }

    private static Velocity launch(Velocity velocity) {
        velocity.x = 1;
        velocity.y = 2;
        return velocity;
    }

    private static void move(Position position, Velocity velocity) {
        position.x += velocity.x * SECONDS;
        position.y += velocity.y * SECONDS;
    }

    private final class InMecs extends MecsRunning {
        InMecs() {
            super(SpawnRegistry.get());
            sim.edit().setSingleton(new Spawn.Brood(entities));
            // Commands take effect a tick later, so each tick applies one round and queues the next.
            sim.tick();
        }

        @Override
        public double value(int all) {
            return sim.entities().with(Spawn.Position.class).stream()
                    .map(entity -> sim.entities().get(entity, Spawn.Position.class))
                    .mapToDouble(position -> digest(position.x(), position.y()))
                    .sum();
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
                move(positions.get(ids[i]), velocities.get(ids[i]));
            }
        }
    }

    /** An archetype is its fastest way to make entities. */
    private final class InArtemis extends ArtemisWorld {
        private final Archetype archetype =
                new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
        private final ComponentMapper<Position> positions = world.getMapper(Position.class);
        private final ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
        private final IntBag living;
        private long round;

        InArtemis(Move move) {
            super(2 * entities, move);
            living = move.getEntityIds();
        }

        @Override
        public void tick() {
            round++;
            int[] ids = living.getData();
            for (int i = 0; i < living.size(); i++) {
                world.delete(ids[i]);
            }
            for (int i = 0; i < entities; i++) {
                int id = world.create(archetype);
                place(positions.get(id), i, round);
                launch(velocities.get(id));
            }
            super.tick();
        }

        @Override
        public double value(int all) {
            return IntStream.range(0, living.size())
                    .mapToObj(i -> positions.get(living.get(i)))
                    .mapToDouble(position -> digest(position.x, position.y))
                    .sum();
        }
    }

    /** A prepared composition is its fastest way to make entities. */
    private final class InDominion implements Running {
        private final Dominion dominion = Dominion.create();
        private final Composition.Of2<Position, Velocity> composition =
                dominion.composition().of(Position.class, Velocity.class);
        private final Entity[] living = new Entity[entities];
        private long round;

        @Override
        public void tick() {
            for (int i = 0; round > 0 && i < entities; i++) {
                dominion.deleteEntity(living[i]);
            }
            round++;
            for (int i = 0; i < entities; i++) {
                living[i] = dominion.createPreparedEntity(
                        composition.withValue(place(new Position(), i, round), launch(new Velocity())));
            }
            for (Results.With2<Position, Velocity> found :
                    dominion.findCompositionsWith(Position.class, Velocity.class)) {
                move(found.comp1(), found.comp2());
            }
        }

        @Override
        public double value(int all) {
            double sum = 0;
            for (Position position : dominion.findCompositionsWith(Position.class)) {
                sum += digest(position.x, position.y);
            }
            return sum;
        }
    }

    private final class InFleks extends FleksWorld {
        private final ComponentsHolder<Position> positions = holder(Position.TYPE, new Position[entities]);
        private final ComponentsHolder<Velocity> velocities = holder(Velocity.TYPE, new Velocity[entities]);
        private final Family living = system(this::run, Position.TYPE, Velocity.TYPE);
        private long round;

        InFleks() {
            super(entities);
        }

        @Override
        public void tick() {
            round++;
            MutableEntityBag old = living.getMutableEntities();
            for (int i = 0; i < old.getSize(); i++) {
                world.minusAssign(old.get(i));
            }
            for (int i = 0; i < entities; i++) {
                Position position = place(new Position(), i, round);
                world.entity((context, entity) -> {
                    add(context, entity, positions, position);
                    add(context, entity, velocities, launch(new Velocity()));
                    return Unit.INSTANCE;
                });
            }
            super.tick();
        }

        private void run(com.github.quillraven.fleks.Entity[] members, int size) {
            for (int i = 0; i < size; i++) {
                move(positions.get(members[i]), velocities.get(members[i]));
            }
        }

        @Override
        public double value(int all) {
            return IntStream.range(0, living.getNumEntities())
                    .mapToObj(i -> positions.get(living.getMutableEntities().get(i)))
                    .mapToDouble(position -> digest(position.x, position.y))
                    .sum();
        }
    }

    /** With no handles to give out or take back, it only refills its columns. */
    private final class InArrays implements Running {
        private final float[] x = new float[entities];
        private final float[] y = new float[entities];
        private final float[] speedX = new float[entities];
        private final float[] speedY = new float[entities];
        private long round;

        @Override
        public void tick() {
            round++;
            for (int i = 0; i < entities; i++) {
                x[i] = i;
                y[i] = round;
                speedX[i] = 1;
                speedY[i] = 2;
            }
            for (int i = 0; i < entities; i++) {
                x[i] += speedX[i] * SECONDS;
                y[i] += speedY[i] * SECONDS;
            }
        }

        @Override
        public double value(int all) {
            return IntStream.range(0, entities)
                    .mapToDouble(i -> digest(x[i], y[i]))
                    .sum();
        }
    }
}
