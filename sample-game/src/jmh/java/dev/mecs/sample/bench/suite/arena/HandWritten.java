package dev.mecs.sample.bench.suite.arena;

import dev.mecs.sample.bench.suite.work.Running;

/**
 * The order of a tick in every engine but MECS. It starts with what the tick before has found, as in MECS, so that all
 * engines are in the same state between two ticks.
 */
abstract class HandWritten implements Running {
    protected final Field field;

    /** The bullets that were spent in this tick. */
    protected final int[] spent = new int[1 << 13];

    protected int spentCount;
    private int tick;

    HandWritten(int enemies, float cell) {
        field = new Field(enemies, cell);
    }

    /** Takes a point of health. It replaces an enemy that dies, and ignores one that is dead. */
    protected abstract void hit(int enemy);

    protected abstract void destroyBullet(int bullet);

    protected abstract void spawnBullet(int hero, int born, int pellet);

    /** Fills the grid, and moves the enemies and the bullets. */
    protected abstract void runSystems();

    @Override
    public final void tick() {
        for (int i = 0; i < field.hitCount; i++) hit(field.hits[i]);
        while (spentCount > 0) destroyBullet(spent[--spentCount]);
        for (int hero = 0; tick > 0 && hero < Rules.HEROES; hero++) {
            for (int pellet = 0; pellet < Rules.PELLETS; pellet++) spawnBullet(hero, tick, pellet);
        }
        field.clear();
        runSystems();
        field.moveHeroes(++tick);
    }
}
