package dev.mecs.sample.bench.view;

import com.simsilica.es.EntityComponent;
import com.simsilica.es.EntityData;
import com.simsilica.es.EntityId;
import com.simsilica.es.EntitySet;
import com.simsilica.es.base.DefaultEntityData;
import dev.mecs.sample.bench.Measured;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Zay-ES passing 10,000 new positions to an entity set. They come from an array, so it reads no component. */
@State(Scope.Thread)
public class ZayEsBenchmark extends Measured {
    private static final int MOVING = 10_000;

    private record Place(float x, float y) implements EntityComponent {}

    private final EntityId[] ids = new EntityId[MOVING];
    private EntityData data;
    private EntitySet set;
    private int ticks;

    @Setup
    public void populate() {
        data = new DefaultEntityData();
        for (int i = 0; i < MOVING; i++) {
            ids[i] = data.createEntity();
            data.setComponent(ids[i], new Place(0, 0));
        }
        set = data.getEntities(Place.class);
    }

    @Benchmark
    public boolean tickAndFrame() {
        ticks++;
        for (EntityId id : ids) {
            data.setComponent(id, new Place(ticks, 2f * ticks));
        }
        return set.applyChanges();
    }

    @TearDown
    public void checkCopy() {
        for (EntityId id : ids) {
            check(set.getEntity(id).get(Place.class).x() == ticks, "the position of " + id);
        }
        set.release();
        data.close();
    }
}
