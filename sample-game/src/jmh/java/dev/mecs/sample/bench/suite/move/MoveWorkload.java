package dev.mecs.sample.bench.suite.move;

import com.github.quillraven.fleks.ComponentType;
import dev.mecs.sample.bench.suite.peers.PairWorkload;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Moves the entities. Those at rest have a velocity of zero, and no engine is told which they are. */
public final class MoveWorkload extends PairWorkload<MoveWorkload.Position, MoveWorkload.Velocity> {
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

    public static final class Red extends Part<Red> {
        static final ComponentType<Red> TYPE = new ComponentType<>() {};

        @Override
        public ComponentType<Red> type() {
            return TYPE;
        }
    }

    public static final class Green extends Part<Green> {
        static final ComponentType<Green> TYPE = new ComponentType<>() {};

        @Override
        public ComponentType<Green> type() {
            return TYPE;
        }
    }

    public static final class Blue extends Part<Blue> {
        static final ComponentType<Blue> TYPE = new ComponentType<>() {};

        @Override
        public ComponentType<Blue> type() {
            return TYPE;
        }
    }

    public static final class Black extends Part<Black> {
        static final ComponentType<Black> TYPE = new ComponentType<>() {};

        @Override
        public ComponentType<Black> type() {
            return TYPE;
        }
    }

    public static final class White extends Part<White> {
        static final ComponentType<White> TYPE = new ComponentType<>() {};

        @Override
        public ComponentType<White> type() {
            return TYPE;
        }
    }

    private final int tables;
    private final BitSet moving = new BitSet();

    /** The entities are dealt over at most 32 sets of tags, and {@code movers} of them are picked at random. */
    public MoveWorkload(int entities, int tables, int movers) {
        super(entities, Position.class, Velocity.class);
        this.tables = tables;
        if (movers == entities) {
            moving.set(0, entities);
        } else {
            new Random(2).ints(0, entities).distinct().limit(movers).forEach(moving::set);
        }
    }

    @Override
    protected void fill(int entity, Position position, Velocity velocity) {
        position.x = 1;
        velocity.x = speedX(entity);
        velocity.y = speedY(entity);
    }

    private float speedX(int entity) {
        return moving.get(entity) ? 1f + entity % 7 : 0;
    }

    private float speedY(int entity) {
        return moving.get(entity) ? 2f + entity % 5 : 0;
    }

    @Override
    protected List<Part<?>> tags(int entity) {
        return tables == 1
                ? List.of()
                : pick(entity, List.of(new Red(), new Green(), new Blue(), new Black(), new White()));
    }

    private <T> List<T> pick(int entity, List<T> tags) {
        return IntStream.range(0, tags.size())
                .filter(bit -> ((entity % tables) & (1 << bit)) != 0)
                .mapToObj(tags::get)
                .toList();
    }

    @Override
    protected void update(Position position, Velocity velocity) {
        position.x += velocity.x * SECONDS;
        position.y += velocity.y * SECONDS;
    }

    @Override
    protected double value(Position position) {
        return position.x + 3.0 * position.y;
    }

    @Override
    protected IntStream samples() {
        return IntStream.concat(super.samples(), moving.stream().limit(8));
    }

    @Override
    protected double expected(int entity, long ticks) {
        return super.expected(entity, moving.get(entity) ? ticks : 1);
    }

    private Object[] components(int entity) {
        List<Object> components = new ArrayList<>();
        components.add(new Move.Position(1, 0));
        components.add(new Move.Velocity(speedX(entity), speedY(entity)));
        if (tables > 1) {
            components.addAll(pick(
                    entity,
                    List.of(new Move.Red(), new Move.Green(), new Move.Blue(), new Move.Black(), new Move.White())));
        }
        return components.toArray();
    }

    @Override
    protected Running mecs() {
        return new MecsRunning(MoveRegistry.get(), entities, this::components) {
            @Override
            public double value(int entity) {
                Move.Position position = get(entity, Move.Position.class);
                return position.x() + 3.0 * position.y();
            }
        };
    }

    @Override
    protected Running arrays() {
        float[] x = new float[entities];
        float[] y = new float[entities];
        float[] speedX = new float[entities];
        float[] speedY = new float[entities];
        for (int entity = 0; entity < entities; entity++) {
            x[entity] = 1;
            speedX[entity] = speedX(entity);
            speedY[entity] = speedY(entity);
        }
        return Running.of(
                () -> {
                    advance(x, speedX);
                    advance(y, speedY);
                },
                entity -> x[entity] + 3.0 * y[entity]);
    }

    private static void advance(float[] place, float[] speed) {
        for (int i = 0; i < place.length; i++) {
            place[i] += speed[i] * SECONDS;
        }
    }
}
