package dev.mecs.sample.bench.suite.mixed;

import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.stream.IntStream;

/** {@link Mixed} for every engine. */
public final class MixedWorkload extends Workload {
    /** An engine's world. */
    interface Game extends Running {
        Look look(int entity);

        int picture();

        @Override
        default double value(int entity) {
            return look(entity).value();
        }
    }

    public MixedWorkload(int entities) {
        super(entities);
    }

    @Override
    public Running start(Engine engine) {
        return switch (engine) {
            case MECS -> new InMecs(entities);
            case ARTEMIS -> new InArtemis(entities, new InArtemis.Draw());
            case DOMINION -> new InDominion(entities);
            case FLEKS -> new InFleks(entities);
            case ARRAYS -> new InArrays(entities);
        };
    }

    @Override
    protected double expected(int entity, long ticks) {
        Creature creature = Creature.first(entity);
        for (long tick = 0; tick < ticks; tick++) {
            creature.live();
        }
        return creature.look().value();
    }

    @Override
    public void check(Running running, long ticks) {
        super.check(running, ticks);
        Game game = (Game) running;
        Screen screen = new Screen();
        IntStream.range(0, entities)
                .mapToObj(game::look)
                .forEach(look -> screen.draw(look.x(), look.y(), look.glyph()));
        require(game.picture(), screen.digest(), "the screen");
    }
}
