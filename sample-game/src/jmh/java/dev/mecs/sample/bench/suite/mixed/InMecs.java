package dev.mecs.sample.bench.suite.mixed;

import dev.mecs.sample.bench.suite.work.MecsRunning;

final class InMecs extends MecsRunning implements MixedWorkload.Game {
    InMecs(int entities) {
        super(MixedRegistry.get(), entities, entity -> components(Creature.first(entity)));
    }

    private static Object[] components(Creature first) {
        return new Object[] {
            new Mixed.Position(first.position().x, first.position().y),
            new Mixed.Velocity(first.velocity().x, first.velocity().y),
            new Mixed.Clock(first.clock().age, first.clock().dice),
            new Mixed.Damage(first.damage().attack, first.damage().defence),
            new Mixed.Health(first.health().points, first.health().deaths),
            new Mixed.Sprite(first.sprite().glyph)
        };
    }

    @Override
    public Look look(int entity) {
        Mixed.Position position = get(entity, Mixed.Position.class);
        Mixed.Health health = get(entity, Mixed.Health.class);
        return new Look(
                position.x(),
                position.y(),
                health.points(),
                health.deaths(),
                get(entity, Mixed.Sprite.class).glyph());
    }

    @Override
    public int picture() {
        return sim.entities().singleton(Mixed.Picture.class).digest();
    }
}
