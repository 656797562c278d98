package dev.mecs.sample.bench.suite.scan;

import com.artemis.ComponentMapper;
import com.github.quillraven.fleks.Entity;
import dev.dominion.ecs.api.Results;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import dev.mecs.sample.bench.suite.unit.ArrayUnits;
import dev.mecs.sample.bench.suite.unit.ArtemisUnits;
import dev.mecs.sample.bench.suite.unit.DominionUnits;
import dev.mecs.sample.bench.suite.unit.FleksUnits;
import dev.mecs.sample.bench.suite.unit.MecsUnits;
import dev.mecs.sample.bench.suite.unit.Parts.Health;
import dev.mecs.sample.bench.suite.unit.Parts.Position;
import dev.mecs.sample.bench.suite.unit.UnitWorkload;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** {@link Scan} for every engine. The result is its one total. */
public final class ScanWorkload extends UnitWorkload {
    public ScanWorkload(int entities) {
        super(entities, 1);
    }

    @Override
    public Running start(Engine engine) {
        return switch (engine) {
            case MECS -> new InMecs();
            case ARTEMIS -> new InArtemis(new Survey());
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
        long[] sums = new long[Scan.BEAT];
        for (int serial = 0; serial < entities; serial++) {
            Position position = new Position().init(serial);
            Health health = new Health().init(serial);
            for (int tick = 0; tick < Scan.BEAT; tick++) {
                sums[tick] += weight(Scan.guard(tick), position, health);
            }
        }
        return (double) LongStream.rangeClosed(1, ticks)
                .map(tick -> sums[(int) (tick % Scan.BEAT)])
                .sum();
    }

    private static int weight(float guard, Position position, Health health) {
        return Scan.weight(guard, position.x, position.y, health.points);
    }

    private final class InMecs extends MecsUnits {
        InMecs() {
            super(ScanRegistry.get(), births);
        }

        @Override
        public double value(int all) {
            return (double) sim.entities().singleton(Scan.Survey.class).total();
        }
    }

    private static final class Survey extends ArtemisLoop {
        private long tick;
        private long total;

        Survey() {
            super(List.of(Position.class, Health.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            ComponentMapper<Position> positions = world.getMapper(Position.class);
            ComponentMapper<Health> healths = world.getMapper(Health.class);
            float guard = Scan.guard(++tick);
            long sum = 0;
            for (int i = 0; i < size; i++) {
                sum += weight(guard, positions.get(ids[i]), healths.get(ids[i]));
            }
            total += sum;
        }
    }

    private final class InArtemis extends ArtemisUnits {
        private final Survey survey;

        InArtemis(Survey survey) {
            super(births, survey);
            this.survey = survey;
        }

        @Override
        public double value(int all) {
            return (double) survey.total;
        }
    }

    private final class InDominion extends DominionUnits {
        private long tick;
        private long total;

        InDominion() {
            super(births);
        }

        @Override
        public void tick() {
            float guard = Scan.guard(++tick);
            long sum = 0;
            for (Results.With2<Position, Health> found : dominion.findCompositionsWith(Position.class, Health.class)) {
                sum += weight(guard, found.comp1(), found.comp2());
            }
            total += sum;
        }

        @Override
        public double value(int all) {
            return (double) total;
        }
    }

    private final class InFleks extends FleksUnits {
        private long tick;
        private long total;

        InFleks() {
            super(births);
            system(this::survey, Position.TYPE, Health.TYPE);
        }

        private void survey(Entity[] members, int size) {
            float guard = Scan.guard(++tick);
            long sum = 0;
            for (int i = 0; i < size; i++) {
                sum += weight(guard, positions.get(members[i]), healths.get(members[i]));
            }
            total += sum;
        }

        @Override
        public double value(int all) {
            return (double) total;
        }
    }

    private final class InArrays extends ArrayUnits {
        private long tick;
        private long total;

        InArrays() {
            super(births);
        }

        @Override
        public void tick() {
            float guard = Scan.guard(++tick);
            long sum = 0;
            for (int i = 0; i < entities; i++) {
                sum += Scan.weight(guard, positionX[i], positionY[i], healthPoints[i]);
            }
            total += sum;
        }

        @Override
        public double value(int all) {
            return (double) total;
        }
    }
}
