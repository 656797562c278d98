package dev.mecs.sample.bench.suite.unit;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.sample.bench.suite.unit.Parts.Collider;
import dev.mecs.sample.bench.suite.unit.Parts.Health;
import dev.mecs.sample.bench.suite.unit.Parts.Position;
import dev.mecs.sample.bench.suite.unit.Parts.Sprite;
import dev.mecs.sample.bench.suite.unit.Parts.Team;
import dev.mecs.sample.bench.suite.unit.Parts.Velocity;
import dev.mecs.sample.bench.suite.work.MecsRunning;

/** A simulation with an entity for each birth. */
public abstract class MecsUnits extends MecsRunning {
    protected MecsUnits(GameRegistry game, int[] births) {
        super(game, births.length, serial -> components(serial, births[serial]));
    }

    private static Object[] components(int serial, int born) {
        Position position = new Position().init(serial);
        Velocity velocity = new Velocity().init(serial);
        Collider collider = new Collider().init();
        Health health = new Health().init(serial);
        Sprite sprite = new Sprite().init(serial);
        return new Object[] {
            new Units.Position(position.x, position.y),
            new Units.Velocity(velocity.x, velocity.y),
            new Units.Collider(collider.width, collider.height),
            new Units.Health(health.points, health.maximum),
            new Units.Team(new Team().init(serial).number),
            new Units.Sprite(sprite.image, sprite.frame),
            new Units.Birth(born)
        };
    }
}
