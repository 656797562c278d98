package dev.mecs.sample.bench.suite.wide;

import com.github.quillraven.fleks.ComponentType;
import dev.mecs.sample.bench.suite.peers.PairWorkload;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;

/** {@link Wide} for every engine. */
public final class WideWorkload extends PairWorkload<WideWorkload.Stats, WideWorkload.Appetite> {
    public static final class Stats extends Part<Stats> {
        static final ComponentType<Stats> TYPE = new ComponentType<>() {};

        float strength;
        float agility;
        float stamina;
        float wisdom;
        float charm;
        float luck;
        float armour;
        float speed;
        float reach;
        float sight;
        float hearing;
        float stealth;
        float hunger;
        float thirst;
        float fatigue;
        float warmth;
        float mana;
        float focus;
        float morale;
        float fame;
        float gold;
        float debt;
        float weight;
        float height;
        float age;
        float fire;
        float frost;
        float poison;
        float shock;
        float acid;
        float light;
        float shadow;

        @Override
        public ComponentType<Stats> type() {
            return TYPE;
        }
    }

    public static final class Appetite extends Part<Appetite> {
        static final ComponentType<Appetite> TYPE = new ComponentType<>() {};

        float rate;

        @Override
        public ComponentType<Appetite> type() {
            return TYPE;
        }
    }

    public WideWorkload(int entities) {
        super(entities, Stats.class, Appetite.class);
    }

    @Override
    protected void fill(int entity, Stats stats, Appetite appetite) {
        stats.hunger = entity % 3;
        appetite.rate = 1f + entity % 7;
    }

    @Override
    protected void update(Stats stats, Appetite appetite) {
        stats.hunger = stats.hunger + appetite.rate * SECONDS;
    }

    @Override
    protected double value(Stats stats) {
        return stats.hunger;
    }

    private Object[] components(int entity) {
        Pair<Stats, Appetite> pair = first(entity);
        Stats w = pair.written();
        Appetite r = pair.read();
        return new Object[] {
            new Wide.Stats(
                    w.strength,
                    w.agility,
                    w.stamina,
                    w.wisdom,
                    w.charm,
                    w.luck,
                    w.armour,
                    w.speed,
                    w.reach,
                    w.sight,
                    w.hearing,
                    w.stealth,
                    w.hunger,
                    w.thirst,
                    w.fatigue,
                    w.warmth,
                    w.mana,
                    w.focus,
                    w.morale,
                    w.fame,
                    w.gold,
                    w.debt,
                    w.weight,
                    w.height,
                    w.age,
                    w.fire,
                    w.frost,
                    w.poison,
                    w.shock,
                    w.acid,
                    w.light,
                    w.shadow),
            new Wide.Appetite(r.rate)
        };
    }

    @Override
    protected Running mecs() {
        return new MecsRunning(WideRegistry.get(), entities, this::components) {
            @Override
            public double value(int entity) {
                Wide.Stats stats = get(entity, Wide.Stats.class);
                return stats.hunger();
            }
        };
    }

    @Override
    protected Running arrays() {
        return new InArrays();
    }

    private final class InArrays implements Running {
        private final float[] hunger = new float[entities];
        private final float[] rate = new float[entities];

        InArrays() {
            for (int i = 0; i < entities; i++) {
                Pair<Stats, Appetite> pair = first(i);
                this.hunger[i] = pair.written().hunger;
                this.rate[i] = pair.read().rate;
            }
        }

        @Override
        public void tick() {
            for (int i = 0; i < entities; i++) {
                this.hunger[i] = this.hunger[i] + this.rate[i] * SECONDS;
            }
        }

        @Override
        public double value(int i) {
            return this.hunger[i];
        }
    }
}
