package dev.mecs.sample.bench.suite.arena;

/** An enemy's place in the columns is its serial number. The last bullet fills the place of one that is spent. */
final class InArrays extends HandWritten {
    private final float[] enemyXs;
    private final float[] enemyYs;
    private final int[] lives;
    private final int[] healths;
    private final int[] lastDeaths;
    private final float[] xs = new float[spent.length];
    private final float[] ys = new float[spent.length];
    private final float[] speedXs = new float[spent.length];
    private final float[] speedYs = new float[spent.length];
    private int bullets;
    private int runs;

    InArrays(int count, float cell) {
        super(count, cell);
        enemyXs = new float[count];
        enemyYs = new float[count];
        lives = new int[count];
        healths = new int[count];
        lastDeaths = new int[count];
        for (int serial = 0; serial < count; serial++) spawnEnemy(serial, 0);
    }

    private void spawnEnemy(int serial, int life) {
        enemyXs[serial] = Rules.enemyAt(serial, life, 0);
        enemyYs[serial] = Rules.enemyAt(serial, life, 1);
        lives[serial] = life;
        healths[serial] = Rules.HEALTH;
        lastDeaths[serial] = runs;
    }

    @Override
    protected void hit(int serial) {
        if (lastDeaths[serial] != runs && --healths[serial] == 0) spawnEnemy(serial, lives[serial] + 1);
    }

    /** Bullets come from the highest place down, so the last is never one that is still to come. */
    @Override
    protected void destroyBullet(int place) {
        bullets--;
        xs[place] = xs[bullets];
        ys[place] = ys[bullets];
        speedXs[place] = speedXs[bullets];
        speedYs[place] = speedYs[bullets];
    }

    @Override
    protected void spawnBullet(int hero, int born, int pellet) {
        xs[bullets] = field.heroXs[hero];
        ys[bullets] = field.heroYs[hero];
        speedXs[bullets] = Rules.bulletSpeed(hero, born, pellet, 0);
        speedYs[bullets++] = Rules.bulletSpeed(hero, born, pellet, 1);
    }

    @Override
    protected void runSystems() {
        runs++;
        for (int i = 0; i < lives.length; i++) field.add(i, enemyXs[i], enemyYs[i]);
        field.sort();
        for (int i = 0; i < lives.length; i++) {
            field.chase(enemyXs[i], enemyYs[i]);
            enemyXs[i] = field.movedX;
            enemyYs[i] = field.movedY;
        }
        for (int i = 0; i < bullets; i++) {
            if (field.strike(xs[i], ys[i])) spent[spentCount++] = i;
            xs[i] = Field.flown(xs[i], speedXs[i]);
            ys[i] = Field.flown(ys[i], speedYs[i]);
        }
    }

    @Override
    public double value(int all) {
        double sum = 0;
        for (int i = 0; i < lives.length; i++) {
            sum += Rules.digest(enemyXs[i], enemyYs[i], lives[i] * Rules.HEALTH - healths[i]);
        }
        for (int i = 0; i < bullets; i++) sum += Rules.digest(xs[i], ys[i], 0);
        return sum;
    }
}
