package dev.mecs.sample.bench.suite.bullets;

import com.artemis.ComponentMapper;
import com.artemis.utils.IntBag;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.collection.MutableEntityBag;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import dev.mecs.sample.bench.suite.unit.ArrayUnits;
import dev.mecs.sample.bench.suite.unit.ArtemisUnits;
import dev.mecs.sample.bench.suite.unit.DominionUnits;
import dev.mecs.sample.bench.suite.unit.FleksUnits;
import dev.mecs.sample.bench.suite.unit.MecsUnits;
import dev.mecs.sample.bench.suite.unit.Parts.Birth;
import dev.mecs.sample.bench.suite.unit.Parts.Health;
import dev.mecs.sample.bench.suite.unit.Parts.Position;
import dev.mecs.sample.bench.suite.unit.UnitWorkload;
import dev.mecs.sample.bench.suite.unit.Units;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import java.util.List;
import java.util.stream.IntStream;

/** {@link Bullets} for every engine. The result is one digest of all that the engine's own query finds. */
public final class BulletsWorkload extends UnitWorkload {
    private final int volley;

    /** The number of entities is rounded down to whole volleys. */
    public BulletsWorkload(int entities) {
        super(entities - entities % Bullets.LIFE, Bullets.LIFE);
        volley = entities / Bullets.LIFE;
    }

    @Override
    public Running start(Engine engine) {
        return switch (engine) {
            case MECS -> new InMecs();
            case ARTEMIS -> new InArtemis(new Expire());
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
        int now = Math.toIntExact(ticks);
        double sum = 0;
        for (int serial = 0; serial < entities; serial++) {
            if (!Bullets.isSpent(now, births[serial])) sum += firstDigest(serial, births[serial]);
        }
        for (int born = now; born > 0 && !Bullets.isSpent(now, born); born--) {
            for (int serial = 0; serial < volley; serial++) {
                sum += firstDigest(serial, born);
            }
        }
        return sum;
    }

    private static double firstDigest(int serial, int born) {
        return digest(new Position().init(serial), new Health().init(serial), new Birth().init(born));
    }

    private static double digest(Position position, Health health, Birth birth) {
        return digest(position.x, position.y, health.points, birth.tick);
    }

    /** A whole number, so that the order of adding does not matter. */
    private static double digest(float x, float y, int points, int born) {
        return (x + 256.0 * y) * points + 7.0 * born;
    }

    private final class InMecs extends MecsUnits {
        InMecs() {
            super(BulletsRegistry.get(), births);
            sim.edit().setSingleton(new Bullets.Volley(volley));
            // Commands take effect a tick later, so each tick applies one round and queues the next.
            sim.tick();
        }

        @Override
        public double value(int all) {
            return sim.entities().with(Units.Birth.class).stream()
                    .mapToDouble(entity -> {
                        Units.Position position = sim.entities().get(entity, Units.Position.class);
                        return digest(
                                position.x(),
                                position.y(),
                                sim.entities().get(entity, Units.Health.class).points(),
                                sim.entities().get(entity, Units.Birth.class).tick());
                    })
                    .sum();
        }
    }

    private static final class Expire extends ArtemisLoop {
        private int tick;

        Expire() {
            super(List.of(Birth.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Birth> birthTicks = world.getMapper(Birth.class);
            int now = ++tick;
            for (int i = 0; i < size; i++) {
                if (Bullets.isSpent(now, birthTicks.get(ids[i]).tick)) world.delete(ids[i]);
            }
        }
    }

    private final class InArtemis extends ArtemisUnits {
        private final Expire expire;

        InArtemis(Expire expire) {
            super(births, expire);
            this.expire = expire;
        }

        @Override
        public void tick() {
            super.tick();
            for (int serial = 0; serial < volley; serial++) {
                spawn(serial, expire.tick);
            }
        }

        @Override
        public double value(int all) {
            // The last volley joins the subscription only when the world is next processed.
            expire.setEnabled(false);
            world.process();
            expire.setEnabled(true);
            IntBag living = expire.getEntityIds();
            return IntStream.range(0, living.size())
                    .map(living::get)
                    .mapToDouble(id -> digest(positions.get(id), healths.get(id), birthTicks.get(id)))
                    .sum();
        }
    }

    /** Deleting moves another entity into the hole, so it waits until the query has ended. */
    private final class InDominion extends DominionUnits {
        private final Entity[] spent = new Entity[volley];
        private int tick;

        InDominion() {
            super(births);
        }

        @Override
        public void tick() {
            int now = ++tick;
            int count = 0;
            for (Results.With1<Birth> found : dominion.findEntitiesWith(Birth.class)) {
                if (Bullets.isSpent(now, found.comp().tick)) spent[count++] = found.entity();
            }
            for (int i = 0; i < count; i++) {
                dominion.deleteEntity(spent[i]);
            }
            for (int serial = 0; serial < volley; serial++) {
                spawn(serial, now);
            }
        }

        @Override
        public double value(int all) {
            double sum = 0;
            for (Results.With3<Position, Health, Birth> found :
                    dominion.findCompositionsWith(Position.class, Health.class, Birth.class)) {
                sum += digest(found.comp1(), found.comp2(), found.comp3());
            }
            return sum;
        }
    }

    private final class InFleks extends FleksUnits {
        private final Family living = system(this::expire, Birth.TYPE);
        private int tick;

        InFleks() {
            super(births);
        }

        @Override
        public void tick() {
            tick++;
            super.tick();
            for (int serial = 0; serial < volley; serial++) {
                spawn(serial, tick);
            }
        }

        private void expire(com.github.quillraven.fleks.Entity[] members, int size) {
            int now = tick;
            for (int i = 0; i < size; i++) {
                if (Bullets.isSpent(now, birthTicks.get(members[i]).tick)) world.minusAssign(members[i]);
            }
        }

        @Override
        public double value(int all) {
            MutableEntityBag members = living.getMutableEntities();
            return IntStream.range(0, members.getSize())
                    .mapToObj(members::get)
                    .mapToDouble(entity -> digest(positions.get(entity), healths.get(entity), birthTicks.get(entity)))
                    .sum();
        }
    }

    /** With no handles to give out or take back, it writes each new bullet over a spent one. */
    private final class InArrays extends ArrayUnits {
        private int tick;

        InArrays() {
            super(births);
        }

        @Override
        public void tick() {
            int now = ++tick;
            int serial = 0;
            for (int i = 0; i < entities; i++) {
                if (Bullets.isSpent(now, birthTick[i])) spawn(i, serial++, now);
            }
        }

        @Override
        public double value(int all) {
            return IntStream.range(0, entities)
                    .mapToDouble(i -> digest(positionX[i], positionY[i], healthPoints[i], birthTick[i]))
                    .sum();
        }
    }
}
