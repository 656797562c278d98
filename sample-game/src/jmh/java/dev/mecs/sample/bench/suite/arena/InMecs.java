package dev.mecs.sample.bench.suite.arena;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.sample.bench.suite.work.MecsRunning;

final class InMecs extends MecsRunning {
    InMecs(int enemies) {
        super(HordeRegistry.get());
        for (int hero = 0; hero < Rules.HEROES; hero++) {
            sim.edit()
                    .spawn(
                            new Horde.Position(Rules.heroAt(hero, 0, 0), Rules.heroAt(hero, 0, 1)),
                            new Horde.Hero(hero));
        }
        for (int serial = 0; serial < enemies; serial++) Horde.spawnEnemy(serial, 0, sim.edit());
    }

    @Override
    public double value(int all) {
        Entities entities = sim.entities();
        double sum = 0;
        for (Entity entity : entities.with(Horde.Position.class)) {
            if (entities.has(entity, Horde.Hero.class)) continue;
            Horde.Position at = entities.get(entity, Horde.Position.class);
            int wear = entities.find(entity, Horde.Enemy.class)
                    .map(enemy -> enemy.life() * Rules.HEALTH - enemy.health())
                    .orElse(0);
            sum += Rules.digest(at.x(), at.y(), wear);
        }
        return sum;
    }
}
