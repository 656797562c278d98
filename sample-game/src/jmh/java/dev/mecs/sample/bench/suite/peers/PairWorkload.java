package dev.mecs.sample.bench.suite.peers;

import com.artemis.ComponentMapper;
import com.artemis.EntityEdit;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One system that writes a component and reads another. A peer's JVM runs one workload only, so {@link #update} is
 * inlined into its loop as if it had been written there.
 */
public abstract class PairWorkload<W extends Part<W>, R extends Part<R>> extends Workload {
    private final Class<W> writtenType;
    private final Class<R> readType;

    protected PairWorkload(int entities, Class<W> writtenType, Class<R> readType) {
        super(entities);
        this.writtenType = writtenType;
        this.readType = readType;
    }

    /** Gives blank components their first values. */
    protected abstract void fill(int entity, W written, R read);

    protected abstract void update(W written, R read);

    protected abstract double value(W written);

    protected abstract Running mecs();

    protected abstract Running arrays();

    /** Further components, which the system ignores. */
    protected List<Part<?>> tags(int entity) {
        return List.of();
    }

    /** An entity's first values. */
    public record Pair<W, R>(W written, R read) {}

    protected final Pair<W, R> first(int entity) {
        Pair<W, R> pair = new Pair<>(blank(writtenType), blank(readType));
        fill(entity, pair.written(), pair.read());
        return pair;
    }

    @Override
    protected double expected(int entity, long ticks) {
        Pair<W, R> pair = first(entity);
        for (long tick = 0; tick < ticks; tick++) {
            update(pair.written(), pair.read());
        }
        return value(pair.written());
    }

    @Override
    public final Running start(Engine engine) {
        return switch (engine) {
            case MECS -> mecs();
            case ARTEMIS -> new InArtemis();
            case DOMINION -> new InDominion();
            case FLEKS -> new InFleks();
            case ARRAYS -> arrays();
        };
    }

    private List<Part<?>> parts(int entity, Pair<W, R> pair) {
        List<Part<?>> parts = new ArrayList<>(List.of(pair.written(), pair.read()));
        parts.addAll(tags(entity));
        return parts;
    }

    private static <T> T blank(Class<T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " needs a public constructor", e);
        }
    }

    private final class InArtemis extends ArtemisWorld {
        InArtemis() {
            super(entities, new ArtemisLoop(List.of(writtenType, readType)) {
                @Override
                protected void run(int[] ids, int size) {
                    ComponentMapper<W> written = getWorld().getMapper(writtenType);
                    ComponentMapper<R> read = getWorld().getMapper(readType);
                    for (int i = 0; i < size; i++) {
                        update(written.get(ids[i]), read.get(ids[i]));
                    }
                }
            });
            for (int entity = 0; entity < entities; entity++) {
                EntityEdit edit = world.edit(world.create());
                fill(entity, edit.create(writtenType), edit.create(readType));
                tags(entity).forEach(tag -> edit.create(tag.getClass()));
            }
        }

        @Override
        public double value(int entity) {
            return PairWorkload.this.value(world.getMapper(writtenType).get(entity));
        }
    }

    private final class InDominion implements Running {
        private final Dominion dominion = Dominion.create();
        private final List<W> written = new ArrayList<>();

        InDominion() {
            for (int entity = 0; entity < entities; entity++) {
                Pair<W, R> pair = first(entity);
                dominion.createEntity(parts(entity, pair).toArray());
                written.add(pair.written());
            }
        }

        /** Its fastest query is the one that gives components without their entity. */
        @Override
        public void tick() {
            for (Results.With2<W, R> found : dominion.findCompositionsWith(writtenType, readType)) {
                update(found.comp1(), found.comp2());
            }
        }

        @Override
        public double value(int entity) {
            return PairWorkload.this.value(written.get(entity));
        }
    }

    private final class InFleks extends FleksWorld {
        private final ComponentsHolder<W> written = holder(writtenType);
        private final ComponentsHolder<R> read = holder(readType);
        private final Entity[] handles = new Entity[entities];

        InFleks() {
            super(entities);
            system(this::run, blank(writtenType).type(), blank(readType).type());
            Arrays.setAll(handles, entity -> create(parts(entity, first(entity))));
        }

        @SuppressWarnings("unchecked") // The array is made from the class of T.
        private <T extends Part<T>> ComponentsHolder<T> holder(Class<T> type) {
            return holder(blank(type).type(), (T[]) Array.newInstance(type, entities));
        }

        private void run(Entity[] members, int size) {
            for (int i = 0; i < size; i++) {
                update(written.get(members[i]), read.get(members[i]));
            }
        }

        @Override
        public double value(int entity) {
            return PairWorkload.this.value(written.get(handles[entity]));
        }
    }
}
