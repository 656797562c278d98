package dev.mecs.sample.bench.suite.toggle;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.ComponentMapper;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import dev.mecs.sample.bench.suite.peers.ArtemisWorld;
import dev.mecs.sample.bench.suite.peers.FleksWorld;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.toggle.toggled.Toggled;
import dev.mecs.sample.bench.suite.toggle.toggled.ToggledRegistry;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.Arrays;
import java.util.List;
import kotlin.Unit;

/** {@link Toggle} for every engine. The odd entities burn in odd ticks, and the even ones in even ticks. */
public final class ToggleWorkload extends Workload {
    public static final int HEAT = 3;

    public static final class Position extends Part<Position> {
        static final ComponentType<Position> TYPE = new ComponentType<>() {};
        float x;
        float y;

        @Override
        public ComponentType<Position> type() {
            return TYPE;
        }
    }

    public static final class Scars extends Part<Scars> {
        static final ComponentType<Scars> TYPE = new ComponentType<>() {};
        int count;

        @Override
        public ComponentType<Scars> type() {
            return TYPE;
        }
    }

    public static final class Burning extends Part<Burning> {
        static final ComponentType<Burning> TYPE = new ComponentType<>() {};
        int heat;

        @Override
        public ComponentType<Burning> type() {
            return TYPE;
        }
    }

    private final boolean toggled;

    /** With {@code toggled}, MECS adds and removes a toggled component. The other engines do the same either way. */
    public ToggleWorkload(int entities, boolean toggled) {
        super(entities);
        this.toggled = toggled;
    }

    @Override
    public Running start(Engine engine) {
        return switch (engine) {
            case MECS ->
                toggled
                        ? new InMecs(ToggledRegistry.get(), new Toggled.Burning(0))
                        : new InMecs(ToggleRegistry.get(), new Toggle.Burning(0));
            case ARTEMIS -> new InArtemis();
            case DOMINION -> new InDominion();
            case FLEKS -> new InFleks();
            case ARRAYS -> new InArrays();
        };
    }

    @Override
    protected double expected(int entity, long ticks) {
        long burns = (ticks + entity % 2) / 2;
        return (double) burns * HEAT;
    }

    private static boolean burns(int entity, int tick) {
        return ((entity ^ tick) & 1) == 0;
    }

    private static Burning heated(Burning burning) {
        burning.heat = HEAT;
        return burning;
    }

    private final class InMecs extends MecsRunning {
        InMecs(GameRegistry game, Object burning) {
            super(
                    game,
                    entities,
                    entity -> burns(entity, 0)
                            ? new Object[] {new Toggle.Position(0, 0), new Toggle.Scars(0), burning}
                            : new Object[] {new Toggle.Position(0, 0), new Toggle.Scars(0)});
            // Commands take effect a tick later, so each tick applies one round and queues the next.
            sim.tick();
        }

        @Override
        public double value(int entity) {
            return get(entity, Toggle.Scars.class).count();
        }
    }

    private static final class Burn extends ArtemisLoop {
        Burn() {
            super(List.of(Scars.class, Burning.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Scars> scars = world.getMapper(Scars.class);
            ComponentMapper<Burning> fires = world.getMapper(Burning.class);
            for (int i = 0; i < size; i++) {
                scars.get(ids[i]).count += fires.get(ids[i]).heat;
            }
        }
    }

    /** A mapper's create and remove use its prepared transmuters. */
    private final class InArtemis extends ArtemisWorld {
        private final ComponentMapper<Burning> fires = world.getMapper(Burning.class);
        private int tick;

        InArtemis() {
            super(entities, new Burn());
            Archetype archetype =
                    new ArchetypeBuilder().add(Position.class).add(Scars.class).build(world);
            for (int entity = 0; entity < entities; entity++) {
                int id = world.create(archetype);
                fires.set(id, burns(entity, 0));
            }
            world.process();
        }

        @Override
        public void tick() {
            tick++;
            for (int id = 0; id < entities; id++) {
                if (burns(id, tick)) {
                    heated(fires.create(id));
                } else {
                    fires.remove(id);
                }
            }
            super.tick();
        }

        @Override
        public double value(int entity) {
            return world.getMapper(Scars.class).get(entity).count;
        }
    }

    /** Prepared modifiers are its fastest way to change an entity. */
    private final class InDominion implements Running {
        private final Dominion dominion = Dominion.create();
        private final Composition.ByAdding1AndRemoving<Burning> ignite =
                dominion.composition().byAdding1AndRemoving(Burning.class);
        private final Composition.ByRemoving quench = dominion.composition().byRemoving(Burning.class);
        private final Entity[] handles = new Entity[entities];
        private int tick;

        InDominion() {
            Arrays.setAll(
                    handles,
                    entity -> burns(entity, 0)
                            ? dominion.createEntity(new Position(), new Scars(), new Burning())
                            : dominion.createEntity(new Position(), new Scars()));
        }

        @Override
        public void tick() {
            tick++;
            for (int i = 0; i < entities; i++) {
                dominion.modifyEntity(
                        burns(i, tick)
                                ? ignite.withValue(handles[i], heated(new Burning()))
                                : quench.withValue(handles[i]));
            }
            for (Results.With2<Scars, Burning> found : dominion.findCompositionsWith(Scars.class, Burning.class)) {
                found.comp1().count += found.comp2().heat;
            }
        }

        @Override
        public double value(int entity) {
            return handles[entity].get(Scars.class).count;
        }
    }

    private final class InFleks extends FleksWorld {
        private final ComponentsHolder<Scars> scars = holder(Scars.TYPE, new Scars[entities]);
        private final ComponentsHolder<Burning> fires = holder(Burning.TYPE, new Burning[entities]);
        private final com.github.quillraven.fleks.Entity[] handles = new com.github.quillraven.fleks.Entity[entities];
        private int tick;

        InFleks() {
            super(entities);
            system(this::run, Scars.TYPE, Burning.TYPE);
            Arrays.setAll(
                    handles,
                    entity -> create(
                            burns(entity, 0)
                                    ? List.of(new Position(), new Scars(), new Burning())
                                    : List.of(new Position(), new Scars())));
        }

        @Override
        public void tick() {
            tick++;
            for (int i = 0; i < entities; i++) {
                boolean burns = burns(i, tick);
                world.getEntityService().configure(handles[i], (context, entity) -> {
                    if (burns) {
                        add(context, entity, fires, heated(new Burning()));
                    } else {
                        remove(context, entity, fires, Burning.TYPE);
                    }
                    return Unit.INSTANCE;
                });
            }
            super.tick();
        }

        private void run(com.github.quillraven.fleks.Entity[] members, int size) {
            for (int i = 0; i < size; i++) {
                scars.get(members[i]).count += fires.get(members[i]).heat;
            }
        }

        @Override
        public double value(int entity) {
            return scars.get(handles[entity]).count;
        }
    }

    private final class InArrays implements Running {
        private final int[] scars = new int[entities];
        private final int[] heat = new int[entities];
        private final boolean[] burning = new boolean[entities];
        private int tick;

        @Override
        public void tick() {
            tick++;
            for (int i = 0; i < entities; i++) {
                burning[i] = burns(i, tick);
                if (burning[i]) heat[i] = HEAT;
            }
            for (int i = 0; i < entities; i++) {
                if (burning[i]) scars[i] += heat[i];
            }
        }

        @Override
        public double value(int entity) {
            return scars[entity];
        }
    }
}
