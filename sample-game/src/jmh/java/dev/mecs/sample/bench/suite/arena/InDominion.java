package dev.mecs.sample.bench.suite.arena;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.mecs.sample.bench.suite.arena.Parts.Enemy;
import dev.mecs.sample.bench.suite.arena.Parts.Position;
import dev.mecs.sample.bench.suite.arena.Parts.Velocity;

/** It has no numbers for its entities, so the grid and the list of spent bullets hold places in two arrays. */
final class InDominion extends HandWritten {
    private final Dominion dominion = Dominion.create();
    private final Composition.Of2<Position, Enemy> enemyType =
            dominion.composition().of(Position.class, Enemy.class);
    private final Composition.Of2<Position, Velocity> bulletType =
            dominion.composition().of(Position.class, Velocity.class);
    private final Entity[] spentBullets = new Entity[spent.length];
    private final Entity[] handles;
    private final Enemy[] enemies;

    InDominion(int count, float cell) {
        super(count, cell);
        handles = new Entity[count];
        enemies = new Enemy[count];
        for (int serial = 0; serial < count; serial++) spawnEnemy(serial, 0);
    }

    private void spawnEnemy(int serial, int life) {
        dominion.createPreparedEntity(
                enemyType.withValue(new Position().ofEnemy(serial, life), new Enemy().init(serial, life)));
    }

    @Override
    protected void hit(int serial) {
        if (--enemies[serial].health != 0) return;
        spawnEnemy(serial, enemies[serial].life + 1);
        dominion.deleteEntity(handles[serial]);
    }

    @Override
    protected void destroyBullet(int place) {
        dominion.deleteEntity(spentBullets[place]);
    }

    @Override
    protected void spawnBullet(int hero, int born, int pellet) {
        dominion.createPreparedEntity(
                bulletType.withValue(new Position().ofHero(hero, field), new Velocity().init(hero, born, pellet)));
    }

    @Override
    protected void runSystems() {
        for (Results.With2<Position, Enemy> found : dominion.findEntitiesWith(Position.class, Enemy.class)) {
            int serial = found.comp2().serial;
            handles[serial] = found.entity();
            enemies[serial] = found.comp2();
            field.add(serial, found.comp1().x, found.comp1().y);
        }
        field.sort();
        for (Results.With2<Position, Enemy> found : dominion.findCompositionsWith(Position.class, Enemy.class)) {
            found.comp1().chase(field);
        }
        for (Results.With2<Position, Velocity> found : dominion.findEntitiesWith(Position.class, Velocity.class)) {
            if (!found.comp1().fly(found.comp2(), field)) continue;
            spentBullets[spentCount] = found.entity();
            spent[spentCount] = spentCount;
            spentCount++;
        }
    }

    @Override
    public double value(int all) {
        double sum = 0;
        for (Results.With2<Position, Enemy> found : dominion.findCompositionsWith(Position.class, Enemy.class)) {
            sum += found.comp2().digest(found.comp1());
        }
        for (Results.With2<Position, Velocity> found : dominion.findCompositionsWith(Position.class, Velocity.class)) {
            sum += Rules.digest(found.comp1().x, found.comp1().y, 0);
        }
        return sum;
    }
}
