package dev.mecs.sample.bench.suite.large;

import com.github.quillraven.fleks.ComponentType;
import dev.mecs.sample.bench.suite.peers.PairWorkload;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;

/** {@link Large} for every engine. */
public final class LargeWorkload extends PairWorkload<LargeWorkload.Craft, LargeWorkload.Anchor> {
    public static final class Craft extends Part<Craft> {
        static final ComponentType<Craft> TYPE = new ComponentType<>() {};

        float x;
        float y;
        float z;
        float speedX;
        float speedY;
        float speedZ;
        float flown;

        @Override
        public ComponentType<Craft> type() {
            return TYPE;
        }
    }

    public static final class Anchor extends Part<Anchor> {
        static final ComponentType<Anchor> TYPE = new ComponentType<>() {};

        float homeX;
        float homeY;
        float homeZ;
        float pull;
        float cruise;

        @Override
        public ComponentType<Anchor> type() {
            return TYPE;
        }
    }

    public LargeWorkload(int entities) {
        super(entities, Craft.class, Anchor.class);
    }

    @Override
    protected void fill(int entity, Craft craft, Anchor anchor) {
        craft.speedX = 1f + entity % 3;
        craft.speedZ = 1;
        anchor.homeX = 1f + entity % 11;
        anchor.homeY = 2f + entity % 13;
        anchor.homeZ = 3;
        anchor.pull = 0.5f;
        anchor.cruise = 4f + entity % 5;
    }

    @Override
    protected void update(Craft craft, Anchor anchor) {
        float seconds = SECONDS;
        float awayX = craft.x - anchor.homeX;
        float awayY = craft.y - anchor.homeY;
        float awayZ = craft.z - anchor.homeZ;
        float squared = craft.speedX * craft.speedX + craft.speedY * craft.speedY + craft.speedZ * craft.speedZ;
        float thrust = (anchor.cruise * anchor.cruise - squared) * 0.01f;
        float turnX = craft.speedY * 0.3f - craft.speedZ * 0.2f;
        float turnY = craft.speedZ * 0.1f - craft.speedX * 0.3f;
        float turnZ = craft.speedX * 0.2f - craft.speedY * 0.1f;
        craft.speedX = craft.speedX + (craft.speedX * thrust + turnX - awayX * anchor.pull) * seconds;
        craft.speedY = craft.speedY + (craft.speedY * thrust + turnY - awayY * anchor.pull) * seconds;
        craft.speedZ = craft.speedZ + (craft.speedZ * thrust + turnZ - awayZ * anchor.pull) * seconds;
        craft.x = craft.x + craft.speedX * seconds;
        craft.y = craft.y + craft.speedY * seconds;
        craft.z = craft.z + craft.speedZ * seconds;
        craft.flown = craft.flown + (float) Math.sqrt(squared) * seconds;
    }

    @Override
    protected double value(Craft craft) {
        return craft.x + 2.0 * craft.y + 3.0 * craft.z + 5.0 * craft.flown;
    }

    private Object[] components(int entity) {
        Pair<Craft, Anchor> pair = first(entity);
        Craft w = pair.written();
        Anchor r = pair.read();
        return new Object[] {
            new Large.Craft(w.x, w.y, w.z, w.speedX, w.speedY, w.speedZ, w.flown),
            new Large.Anchor(r.homeX, r.homeY, r.homeZ, r.pull, r.cruise)
        };
    }

    @Override
    protected Running mecs() {
        return new MecsRunning(LargeRegistry.get(), entities, this::components) {
            @Override
            public double value(int entity) {
                Large.Craft craft = get(entity, Large.Craft.class);
                return craft.x() + 2.0 * craft.y() + 3.0 * craft.z() + 5.0 * craft.flown();
            }
        };
    }

    @Override
    protected Running arrays() {
        return new InArrays();
    }

    private final class InArrays implements Running {
        private final float[] x = new float[entities];
        private final float[] y = new float[entities];
        private final float[] z = new float[entities];
        private final float[] speedX = new float[entities];
        private final float[] speedY = new float[entities];
        private final float[] speedZ = new float[entities];
        private final float[] flown = new float[entities];
        private final float[] homeX = new float[entities];
        private final float[] homeY = new float[entities];
        private final float[] homeZ = new float[entities];
        private final float[] pull = new float[entities];
        private final float[] cruise = new float[entities];

        InArrays() {
            for (int i = 0; i < entities; i++) {
                Pair<Craft, Anchor> pair = first(i);
                this.x[i] = pair.written().x;
                this.y[i] = pair.written().y;
                this.z[i] = pair.written().z;
                this.speedX[i] = pair.written().speedX;
                this.speedY[i] = pair.written().speedY;
                this.speedZ[i] = pair.written().speedZ;
                this.flown[i] = pair.written().flown;
                this.homeX[i] = pair.read().homeX;
                this.homeY[i] = pair.read().homeY;
                this.homeZ[i] = pair.read().homeZ;
                this.pull[i] = pair.read().pull;
                this.cruise[i] = pair.read().cruise;
            }
        }

        @Override
        public void tick() {
            for (int i = 0; i < entities; i++) {
                float seconds = SECONDS;
                float awayX = this.x[i] - this.homeX[i];
                float awayY = this.y[i] - this.homeY[i];
                float awayZ = this.z[i] - this.homeZ[i];
                float squared = this.speedX[i] * this.speedX[i]
                        + this.speedY[i] * this.speedY[i]
                        + this.speedZ[i] * this.speedZ[i];
                float thrust = (this.cruise[i] * this.cruise[i] - squared) * 0.01f;
                float turnX = this.speedY[i] * 0.3f - this.speedZ[i] * 0.2f;
                float turnY = this.speedZ[i] * 0.1f - this.speedX[i] * 0.3f;
                float turnZ = this.speedX[i] * 0.2f - this.speedY[i] * 0.1f;
                this.speedX[i] = this.speedX[i] + (this.speedX[i] * thrust + turnX - awayX * this.pull[i]) * seconds;
                this.speedY[i] = this.speedY[i] + (this.speedY[i] * thrust + turnY - awayY * this.pull[i]) * seconds;
                this.speedZ[i] = this.speedZ[i] + (this.speedZ[i] * thrust + turnZ - awayZ * this.pull[i]) * seconds;
                this.x[i] = this.x[i] + this.speedX[i] * seconds;
                this.y[i] = this.y[i] + this.speedY[i] * seconds;
                this.z[i] = this.z[i] + this.speedZ[i] * seconds;
                this.flown[i] = this.flown[i] + (float) Math.sqrt(squared) * seconds;
            }
        }

        @Override
        public double value(int i) {
            return this.x[i] + 2.0 * this.y[i] + 3.0 * this.z[i] + 5.0 * this.flown[i];
        }
    }
}
