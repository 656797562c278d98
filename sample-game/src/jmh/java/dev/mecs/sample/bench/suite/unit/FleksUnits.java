package dev.mecs.sample.bench.suite.unit;

import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import dev.mecs.sample.bench.suite.peers.FleksWorld;
import dev.mecs.sample.bench.suite.unit.Parts.Birth;
import dev.mecs.sample.bench.suite.unit.Parts.Collider;
import dev.mecs.sample.bench.suite.unit.Parts.Health;
import dev.mecs.sample.bench.suite.unit.Parts.Position;
import dev.mecs.sample.bench.suite.unit.Parts.Sprite;
import dev.mecs.sample.bench.suite.unit.Parts.Team;
import dev.mecs.sample.bench.suite.unit.Parts.Velocity;
import java.util.Arrays;
import kotlin.Unit;

/** A Fleks world with an entity for each birth. */
public abstract class FleksUnits extends FleksWorld {
    protected final ComponentsHolder<Position> positions;
    protected final ComponentsHolder<Velocity> velocities;
    protected final ComponentsHolder<Collider> colliders;
    protected final ComponentsHolder<Health> healths;
    protected final ComponentsHolder<Team> teams;
    protected final ComponentsHolder<Sprite> sprites;
    protected final ComponentsHolder<Birth> birthTicks;
    protected final Entity[] handles;

    protected FleksUnits(int[] births) {
        super(births.length);
        int entities = births.length;
        positions = holder(Position.TYPE, new Position[entities]);
        velocities = holder(Velocity.TYPE, new Velocity[entities]);
        colliders = holder(Collider.TYPE, new Collider[entities]);
        healths = holder(Health.TYPE, new Health[entities]);
        teams = holder(Team.TYPE, new Team[entities]);
        sprites = holder(Sprite.TYPE, new Sprite[entities]);
        birthTicks = holder(Birth.TYPE, new Birth[entities]);
        handles = new Entity[entities];
        Arrays.setAll(handles, serial -> spawn(serial, births[serial]));
    }

    protected final Entity spawn(int serial, int born) {
        return world.entity((context, entity) -> {
            add(context, entity, positions, new Position().init(serial));
            add(context, entity, velocities, new Velocity().init(serial));
            add(context, entity, colliders, new Collider().init());
            add(context, entity, healths, new Health().init(serial));
            add(context, entity, teams, new Team().init(serial));
            add(context, entity, sprites, new Sprite().init(serial));
            add(context, entity, birthTicks, new Birth().init(born));
            return Unit.INSTANCE;
        });
    }
}
