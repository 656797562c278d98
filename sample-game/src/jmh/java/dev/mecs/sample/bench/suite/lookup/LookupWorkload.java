package dev.mecs.sample.bench.suite.lookup;

import com.artemis.ComponentMapper;
import com.artemis.EntityEdit;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import dev.mecs.sample.bench.suite.peers.ArtemisWorld;
import dev.mecs.sample.bench.suite.peers.FleksWorld;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** {@link Lookup} for every engine. Only MECS and Dominion would notice that a target's id has been reused. */
public final class LookupWorkload extends Workload {
    public static final class Position extends Part<Position> {
        static final ComponentType<Position> TYPE = new ComponentType<>() {};
        float x;
        float y;

        @Override
        public ComponentType<Position> type() {
            return TYPE;
        }
    }

    public static final class Seeker extends Part<Seeker> {
        static final ComponentType<Seeker> TYPE = new ComponentType<>() {};
        int target;
        double seen;

        @Override
        public ComponentType<Seeker> type() {
            return TYPE;
        }
    }

    private final int[] targets;

    public LookupWorkload(int entities) {
        super(entities);
        targets = new Random(3).ints(entities, 0, entities).toArray();
    }

    @Override
    public Running start(Engine engine) {
        return switch (engine) {
            case MECS -> new InMecs();
            case ARTEMIS -> new InArtemis();
            case DOMINION -> new InDominion();
            case FLEKS -> new InFleks();
            case ARRAYS -> new InArrays();
        };
    }

    @Override
    protected double expected(int entity, long ticks) {
        return (targets[entity] + 1.0) * ticks;
    }

    private static Position place(Position position, int entity) {
        position.x = entity;
        position.y = 1;
        return position;
    }

    private final class InMecs extends MecsRunning {
        InMecs() {
            super(LookupRegistry.get(), entities, entity ->
                    new Object[] {new Lookup.Position(entity, 1), new Lookup.Seeker(dev.mecs.runtime.Entity.NONE, 0)});
            for (int entity = 0; entity < entities; entity++) {
                sim.edit().set(handles[entity], new Lookup.Seeker(handles[targets[entity]], 0));
            }
        }

        @Override
        public double value(int entity) {
            return get(entity, Lookup.Seeker.class).seen();
        }
    }

    private static final class See extends ArtemisLoop {
        See() {
            super(List.of(Seeker.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Seeker> seekers = world.getMapper(Seeker.class);
            ComponentMapper<Position> positions = world.getMapper(Position.class);
            for (int i = 0; i < size; i++) {
                Seeker seeker = seekers.get(ids[i]);
                Position found = positions.get(seeker.target);
                if (found != null) seeker.seen += found.x + found.y;
            }
        }
    }

    private final class InArtemis extends ArtemisWorld {
        InArtemis() {
            super(entities, new See());
            for (int entity = 0; entity < entities; entity++) {
                EntityEdit edit = world.edit(world.create());
                place(edit.create(Position.class), entity);
                edit.create(Seeker.class).target = targets[entity];
            }
        }

        @Override
        public double value(int entity) {
            return world.getMapper(Seeker.class).get(entity).seen;
        }
    }

    private static final class DominionSeeker {
        final Entity target;
        double seen;

        DominionSeeker(Entity target) {
            this.target = target;
        }
    }

    private final class InDominion implements Running {
        private final Dominion dominion = Dominion.create();
        private final Entity[] handles = new Entity[entities];

        InDominion() {
            Arrays.setAll(handles, entity -> dominion.createEntity(place(new Position(), entity)));
            for (int entity = 0; entity < entities; entity++) {
                handles[entity].add(new DominionSeeker(handles[targets[entity]]));
            }
        }

        @Override
        public void tick() {
            for (DominionSeeker seeker : dominion.findCompositionsWith(DominionSeeker.class)) {
                Position found = seeker.target.get(Position.class);
                if (found != null) seeker.seen += found.x + found.y;
            }
        }

        @Override
        public double value(int entity) {
            return handles[entity].get(DominionSeeker.class).seen;
        }
    }

    private static final class FleksSeeker extends Part<FleksSeeker> {
        static final ComponentType<FleksSeeker> TYPE = new ComponentType<>() {};
        com.github.quillraven.fleks.Entity target = com.github.quillraven.fleks.Entity.Companion.getNONE();
        double seen;

        @Override
        public ComponentType<FleksSeeker> type() {
            return TYPE;
        }
    }

    private final class InFleks extends FleksWorld {
        private final ComponentsHolder<Position> positions = holder(Position.TYPE, new Position[entities]);
        private final ComponentsHolder<FleksSeeker> seekers = holder(FleksSeeker.TYPE, new FleksSeeker[entities]);
        private final com.github.quillraven.fleks.Entity[] handles = new com.github.quillraven.fleks.Entity[entities];

        InFleks() {
            super(entities);
            system(this::run, FleksSeeker.TYPE);
            Arrays.setAll(handles, entity -> create(List.of(place(new Position(), entity), new FleksSeeker())));
            for (int entity = 0; entity < entities; entity++) {
                seekers.get(handles[entity]).target = handles[targets[entity]];
            }
        }

        private void run(com.github.quillraven.fleks.Entity[] members, int size) {
            for (int i = 0; i < size; i++) {
                FleksSeeker seeker = seekers.get(members[i]);
                Position found = positions.getOrNull(seeker.target);
                if (found != null) seeker.seen += found.x + found.y;
            }
        }

        @Override
        public double value(int entity) {
            return seekers.get(handles[entity]).seen;
        }
    }

    private final class InArrays implements Running {
        private final float[] x = new float[entities];
        private final float[] y = new float[entities];
        private final double[] seen = new double[entities];

        InArrays() {
            for (int i = 0; i < entities; i++) {
                x[i] = i;
                y[i] = 1;
            }
        }

        @Override
        public void tick() {
            for (int i = 0; i < entities; i++) {
                seen[i] += x[targets[i]] + y[targets[i]];
            }
        }

        @Override
        public double value(int entity) {
            return seen[entity];
        }
    }
}
