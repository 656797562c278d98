package dev.mecs.sample.bench.suite.unit;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.mecs.sample.bench.suite.unit.Parts.Birth;
import dev.mecs.sample.bench.suite.unit.Parts.Collider;
import dev.mecs.sample.bench.suite.unit.Parts.Health;
import dev.mecs.sample.bench.suite.unit.Parts.Position;
import dev.mecs.sample.bench.suite.unit.Parts.Sprite;
import dev.mecs.sample.bench.suite.unit.Parts.Team;
import dev.mecs.sample.bench.suite.unit.Parts.Velocity;
import dev.mecs.sample.bench.suite.work.Running;
import java.util.Arrays;

/** A Dominion world with an entity for each birth. */
public abstract class DominionUnits implements Running {
    protected final Dominion dominion = Dominion.create();
    protected final Entity[] handles;
    private final Composition.Of7<Position, Velocity, Collider, Health, Team, Sprite, Birth> composition =
            dominion.composition()
                    .of(
                            Position.class,
                            Velocity.class,
                            Collider.class,
                            Health.class,
                            Team.class,
                            Sprite.class,
                            Birth.class);

    protected DominionUnits(int[] births) {
        handles = new Entity[births.length];
        Arrays.setAll(handles, serial -> spawn(serial, births[serial]));
    }

    /** A prepared composition is its fastest way to make entities. */
    protected final Entity spawn(int serial, int born) {
        return dominion.createPreparedEntity(composition.withValue(
                new Position().init(serial),
                new Velocity().init(serial),
                new Collider().init(),
                new Health().init(serial),
                new Team().init(serial),
                new Sprite().init(serial),
                new Birth().init(born)));
    }
}
