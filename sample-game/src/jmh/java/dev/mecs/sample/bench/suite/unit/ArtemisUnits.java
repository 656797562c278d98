package dev.mecs.sample.bench.suite.unit;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import dev.mecs.sample.bench.suite.peers.ArtemisWorld;
import dev.mecs.sample.bench.suite.unit.Parts.Birth;
import dev.mecs.sample.bench.suite.unit.Parts.Collider;
import dev.mecs.sample.bench.suite.unit.Parts.Health;
import dev.mecs.sample.bench.suite.unit.Parts.Position;
import dev.mecs.sample.bench.suite.unit.Parts.Sprite;
import dev.mecs.sample.bench.suite.unit.Parts.Team;
import dev.mecs.sample.bench.suite.unit.Parts.Velocity;

/** An Artemis-odb world with an entity for each birth, whose id is its serial number. */
public abstract class ArtemisUnits extends ArtemisWorld {
    protected final ComponentMapper<Position> positions = world.getMapper(Position.class);
    protected final ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
    protected final ComponentMapper<Collider> colliders = world.getMapper(Collider.class);
    protected final ComponentMapper<Health> healths = world.getMapper(Health.class);
    protected final ComponentMapper<Team> teams = world.getMapper(Team.class);
    protected final ComponentMapper<Sprite> sprites = world.getMapper(Sprite.class);
    protected final ComponentMapper<Birth> birthTicks = world.getMapper(Birth.class);
    private final Archetype archetype = new ArchetypeBuilder()
            .add(Position.class)
            .add(Velocity.class)
            .add(Collider.class)
            .add(Health.class)
            .add(Team.class)
            .add(Sprite.class)
            .add(Birth.class)
            .build(world);

    protected ArtemisUnits(int[] births, BaseSystem... systems) {
        super(births.length, systems);
        for (int serial = 0; serial < births.length; serial++) {
            spawn(serial, births[serial]);
        }
    }

    /** An archetype is its fastest way to make entities. */
    protected final void spawn(int serial, int born) {
        int id = world.create(archetype);
        positions.get(id).init(serial);
        velocities.get(id).init(serial);
        colliders.get(id).init();
        healths.get(id).init(serial);
        teams.get(id).init(serial);
        sprites.get(id).init(serial);
        birthTicks.get(id).init(born);
    }
}
