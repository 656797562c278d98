package dev.mecs.sample.bench.move;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import java.util.List;

/** Artemis-odb, with the loop written out over the raw ids, as its bytecode weaver would leave it. */
public final class ArtemisEngine implements MoveBenchmark.Engine {
    public static final class Position extends Component {
        float x;
        float y;
    }

    public static final class Velocity extends Component {
        float x;
        float y;
    }

    private static final class Movement extends BaseEntitySystem {
        Movement() {
            super(Aspect.all(List.of(Position.class, Velocity.class)));
        }

        @Override
        protected void processSystem() {
            ComponentMapper<Position> positions = world.getMapper(Position.class);
            ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
            IntBag active = subscription.getEntities();
            int[] ids = active.getData();
            float seconds = world.getDelta();
            for (int i = 0, size = active.size(); i < size; i++) {
                Position position = positions.get(ids[i]);
                Velocity velocity = velocities.get(ids[i]);
                position.x += velocity.x * seconds;
                position.y += velocity.y * seconds;
            }
        }
    }

    private final World world = new World(new WorldConfiguration().setSystem(new Movement()));
    private final Archetype moving =
            new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);

    @Override
    public void add(float velocityX, float velocityY) {
        Velocity velocity = world.getMapper(Velocity.class).get(world.create(moving));
        velocity.x = velocityX;
        velocity.y = velocityY;
    }

    @Override
    public void tick() {
        world.setDelta(MoveBenchmark.SECONDS);
        world.process();
    }

    @Override
    public float travelled(int entity) {
        Position position = world.getMapper(Position.class).get(entity);
        return position.x + position.y;
    }
}
