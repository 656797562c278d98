package dev.mecs.sample.bench.suite.peers;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.mecs.sample.bench.suite.work.Running;

/** An Artemis-odb world with room for its entities. */
public abstract class ArtemisWorld implements Running {
    protected final World world;

    protected ArtemisWorld(int capacity, BaseSystem... systems) {
        WorldConfiguration configuration = new WorldConfiguration().expectedEntityCount(capacity);
        for (BaseSystem system : systems) {
            configuration.setSystem(system);
        }
        world = new World(configuration);
    }

    @Override
    public void tick() {
        world.process();
    }
}
