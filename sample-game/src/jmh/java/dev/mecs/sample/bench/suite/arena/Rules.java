package dev.mecs.sample.bench.suite.arena;

import dev.mecs.sample.bench.suite.work.Workload;

/**
 * The numbers and the arithmetic that every engine uses. They are the arena's, except that no result depends on the
 * order in which neighbours are found: pushes are added as integers, and a bullet hurts all that it touches. An enemy
 * that dies is replaced, so that the work stays the same.
 */
final class Rules {
    static final int HEROES = 8;
    static final int HEALTH = 5;
    static final int PELLETS = 5;
    static final float ROOM = 0.76f;
    static final float HIT_RADIUS = 0.58f;
    static final float RANGE = 20;
    static final float SPAWN_DISTANCE = 28;

    /** What 1 is in a sum of pushes. */
    private static final int ONE = 1 << 16;

    private static final float ENEMY_SPEED = 2.8f;
    private static final float SEPARATION_SPEED = 7;
    private static final float BULLET_SPEED = 13;
    private static final float PATROL_RADIUS = 4;

    private static final int DIRECTIONS = 4096;
    private static final float[] COSINES = cosines();

    private Rules() {}

    private static float[] cosines() {
        float[] cosines = new float[DIRECTIONS];
        for (int i = 0; i < DIRECTIONS; i++) cosines[i] = (float) StrictMath.cos(2 * Math.PI * i / DIRECTIONS);
        return cosines;
    }

    /** The x of a unit vector for axis 0, and its y for axis 1. */
    private static float unit(int direction, int axis) {
        return COSINES[(direction - axis * DIRECTIONS / 4) & (DIRECTIONS - 1)];
    }

    static float heroAt(int hero, int tick, int axis) {
        return PATROL_RADIUS * unit(hero * DIRECTIONS / HEROES + 8 * tick, axis);
    }

    /** An enemy's first life starts anywhere on its way in. */
    static float enemyAt(int serial, int life, int axis) {
        int mixed = (serial + 7919 * life) * 0x9e3779b1;
        return (SPAWN_DISTANCE - (mixed & 255) / (life == 0 ? 22f : 255f)) * unit(mixed >>> 20, axis);
    }

    static float bulletSpeed(int hero, int tick, int pellet, int axis) {
        return BULLET_SPEED * unit(hero * 97 + tick * 317 + pellet * DIRECTIONS / PELLETS, axis);
    }

    static float length(float x, float y) {
        return (float) Math.sqrt(x * x + y * y);
    }

    static float overlap(float gap) {
        return ONE - gap * (ONE / ROOM);
    }

    /** What the way to the prey is multiplied by, given the overlaps with the neighbours ahead. */
    static float pull(int blocked, float wayX, float wayY) {
        float drive = 1 - 2f * blocked / ONE;
        return drive > 0 ? drive * ENEMY_SPEED / (length(wayX, wayY) + 0.01f) : 0;
    }

    static float step(float way, float pull, int push) {
        return (way * pull + push * (SEPARATION_SPEED / ONE)) * Workload.SECONDS;
    }

    static boolean isSpent(float x, float y) {
        return x * x + y * y > RANGE * RANGE;
    }

    /** An entity's share of the result. The shares are whole numbers, so the order of adding does not matter. */
    static double digest(float x, float y, int more) {
        return (Float.floatToIntBits(x) * 31 + Float.floatToIntBits(y)) * 31 + more;
    }
}
