package dev.mecs.sample.bench.suite.status;

import com.artemis.ComponentMapper;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.status.toggled.ToggledStatusRegistry;
import dev.mecs.sample.bench.suite.unit.ArrayUnits;
import dev.mecs.sample.bench.suite.unit.ArtemisUnits;
import dev.mecs.sample.bench.suite.unit.DominionUnits;
import dev.mecs.sample.bench.suite.unit.FleksUnits;
import dev.mecs.sample.bench.suite.unit.MecsUnits;
import dev.mecs.sample.bench.suite.unit.Parts.Birth;
import dev.mecs.sample.bench.suite.unit.Parts.Health;
import dev.mecs.sample.bench.suite.unit.UnitWorkload;
import dev.mecs.sample.bench.suite.unit.Units;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import java.util.List;
import kotlin.Unit;

/**
 * {@link Status} for every engine. Commands take effect a tick later, so the peers, whose changes are immediate, hurt
 * first and afflict afterwards.
 */
public final class StatusWorkload extends UnitWorkload {
    public static final class Poisoned extends Part<Poisoned> {
        static final ComponentType<Poisoned> TYPE = new ComponentType<>() {};
        int damage;

        Poisoned init() {
            damage = Status.DAMAGE;
            return this;
        }

        @Override
        public ComponentType<Poisoned> type() {
            return TYPE;
        }
    }

    private final boolean toggled;

    /** With {@code toggled}, MECS has the effect as a toggled component. The other engines do the same either way. */
    public StatusWorkload(int entities, boolean toggled) {
        super(entities, Status.CYCLE);
        this.toggled = toggled;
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
        int points = new Health().init(entity).points;
        boolean poisoned = false;
        for (long tick = 1; tick <= ticks; tick++) {
            if (poisoned) points -= Status.DAMAGE;
            int phase = Status.phase(tick, births[entity]);
            poisoned = phase == Status.ONSET || (poisoned && phase != Status.CURE);
        }
        return points;
    }

    private final class InMecs extends MecsUnits {
        InMecs() {
            super(toggled ? ToggledStatusRegistry.get() : StatusRegistry.get(), births);
        }

        @Override
        public double value(int entity) {
            return get(entity, Units.Health.class).points();
        }
    }

    private static final class Suffer extends ArtemisLoop {
        Suffer() {
            super(List.of(Health.class, Poisoned.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Health> healths = world.getMapper(Health.class);
            ComponentMapper<Poisoned> poisons = world.getMapper(Poisoned.class);
            for (int i = 0; i < size; i++) {
                healths.get(ids[i]).points -= poisons.get(ids[i]).damage;
            }
        }
    }

    /** A mapper's create and remove use its prepared transmuters. */
    private static final class Afflict extends ArtemisLoop {
        private long tick;

        Afflict() {
            super(List.of(Birth.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Birth> birthTicks = world.getMapper(Birth.class);
            ComponentMapper<Poisoned> poisons = world.getMapper(Poisoned.class);
            long now = ++tick;
            for (int i = 0; i < size; i++) {
                int phase = Status.phase(now, birthTicks.get(ids[i]).tick);
                if (phase == Status.ONSET) {
                    poisons.create(ids[i]).init();
                } else if (phase == Status.CURE) {
                    poisons.remove(ids[i]);
                }
            }
        }
    }

    private final class InArtemis extends ArtemisUnits {
        InArtemis() {
            super(births, new Suffer(), new Afflict());
        }

        @Override
        public double value(int entity) {
            return healths.get(entity).points;
        }
    }

    /**
     * Prepared modifiers are its fastest way to change an entity. They wait until the query has ended, which could
     * otherwise meet a moved entity twice.
     */
    private final class InDominion extends DominionUnits {
        private final Composition.ByAdding1AndRemoving<Poisoned> poison =
                dominion.composition().byAdding1AndRemoving(Poisoned.class);
        private final Composition.ByRemoving cure = dominion.composition().byRemoving(Poisoned.class);
        private final Entity[] gaining = new Entity[entities];
        private final Entity[] losing = new Entity[entities];
        private long tick;

        InDominion() {
            super(births);
        }

        @Override
        public void tick() {
            suffer();
            afflict(++tick);
        }

        private void suffer() {
            for (Results.With2<Health, Poisoned> found : dominion.findCompositionsWith(Health.class, Poisoned.class)) {
                found.comp1().points -= found.comp2().damage;
            }
        }

        private void afflict(long now) {
            int gains = 0;
            int losses = 0;
            for (Results.With1<Birth> found : dominion.findEntitiesWith(Birth.class)) {
                int phase = Status.phase(now, found.comp().tick);
                if (phase == Status.ONSET) {
                    gaining[gains++] = found.entity();
                } else if (phase == Status.CURE) {
                    losing[losses++] = found.entity();
                }
            }
            for (int i = 0; i < gains; i++) {
                dominion.modifyEntity(poison.withValue(gaining[i], new Poisoned().init()));
            }
            for (int i = 0; i < losses; i++) {
                dominion.modifyEntity(cure.withValue(losing[i]));
            }
        }

        @Override
        public double value(int entity) {
            return handles[entity].get(Health.class).points;
        }
    }

    private final class InFleks extends FleksUnits {
        private final ComponentsHolder<Poisoned> poisons = holder(Poisoned.TYPE, new Poisoned[entities]);
        private long tick;

        InFleks() {
            super(births);
            system(this::suffer, Health.TYPE, Poisoned.TYPE);
            system(this::afflict, Birth.TYPE);
        }

        private void suffer(com.github.quillraven.fleks.Entity[] members, int size) {
            for (int i = 0; i < size; i++) {
                healths.get(members[i]).points -= poisons.get(members[i]).damage;
            }
        }

        private void afflict(com.github.quillraven.fleks.Entity[] members, int size) {
            long now = ++tick;
            for (int i = 0; i < size; i++) {
                int phase = Status.phase(now, birthTicks.get(members[i]).tick);
                if (phase == Status.ONSET) {
                    world.getEntityService().configure(members[i], (context, entity) -> {
                        add(context, entity, poisons, new Poisoned().init());
                        return Unit.INSTANCE;
                    });
                } else if (phase == Status.CURE) {
                    world.getEntityService().configure(members[i], (context, entity) -> {
                        remove(context, entity, poisons, Poisoned.TYPE);
                        return Unit.INSTANCE;
                    });
                }
            }
        }

        @Override
        public double value(int entity) {
            return healths.get(handles[entity]).points;
        }
    }

    private final class InArrays extends ArrayUnits {
        private final boolean[] poisoned = new boolean[entities];
        private final int[] damage = new int[entities];
        private long tick;

        InArrays() {
            super(births);
        }

        @Override
        public void tick() {
            for (int i = 0; i < entities; i++) {
                if (poisoned[i]) healthPoints[i] -= damage[i];
            }
            long now = ++tick;
            for (int i = 0; i < entities; i++) {
                int phase = Status.phase(now, birthTick[i]);
                if (phase == Status.ONSET) {
                    poisoned[i] = true;
                    damage[i] = Status.DAMAGE;
                } else if (phase == Status.CURE) {
                    poisoned[i] = false;
                }
            }
        }

        @Override
        public double value(int entity) {
            return healthPoints[entity];
        }
    }
}
