package dev.mecs.sample.bench.suite.arena;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.mecs.sample.bench.suite.arena.Parts.Enemy;
import dev.mecs.sample.bench.suite.arena.Parts.Position;
import dev.mecs.sample.bench.suite.arena.Parts.Velocity;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import java.util.List;

final class InArtemis extends HandWritten {
    private final Chase chase = new Chase();
    private final Fly fly = new Fly();
    private final World world = new World(new WorldConfiguration()
            .expectedEntityCount(1 << 13)
            .setSystem(chase)
            .setSystem(fly));
    private final ComponentMapper<Position> positions = world.getMapper(Position.class);
    private final ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
    private final ComponentMapper<Enemy> enemies = world.getMapper(Enemy.class);
    private final Archetype enemyType =
            new ArchetypeBuilder().add(Position.class).add(Enemy.class).build(world);
    private final Archetype bulletType =
            new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);

    InArtemis(int count, float cell) {
        super(count, cell);
        for (int serial = 0; serial < count; serial++) spawnEnemy(serial, 0);
    }

    private final class Chase extends ArtemisLoop {
        Chase() {
            super(List.of(Position.class, Enemy.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                Position at = positions.get(ids[i]);
                field.add(ids[i], at.x, at.y);
            }
            field.sort();
            for (int i = 0; i < size; i++) positions.get(ids[i]).chase(field);
        }
    }

    private final class Fly extends ArtemisLoop {
        Fly() {
            super(List.of(Position.class, Velocity.class));
        }

        @Override
        protected void run(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                if (positions.get(ids[i]).fly(velocities.get(ids[i]), field)) spent[spentCount++] = ids[i];
            }
        }
    }

    private void spawnEnemy(int serial, int life) {
        int id = world.create(enemyType);
        positions.get(id).ofEnemy(serial, life);
        enemies.get(id).init(serial, life);
    }

    @Override
    protected void hit(int id) {
        Enemy enemy = enemies.get(id);
        if (--enemy.health != 0) return;
        spawnEnemy(enemy.serial, enemy.life + 1);
        world.delete(id);
    }

    @Override
    protected void destroyBullet(int id) {
        world.delete(id);
    }

    @Override
    protected void spawnBullet(int hero, int born, int pellet) {
        int id = world.create(bulletType);
        positions.get(id).ofHero(hero, field);
        velocities.get(id).init(hero, born, pellet);
    }

    @Override
    protected void runSystems() {
        world.process();
    }

    @Override
    public double value(int all) {
        double sum = 0;
        IntBag ids = chase.getEntityIds();
        for (int i = 0; i < ids.size(); i++) sum += enemies.get(ids.get(i)).digest(positions.get(ids.get(i)));
        ids = fly.getEntityIds();
        for (int i = 0; i < ids.size(); i++) {
            sum += Rules.digest(positions.get(ids.get(i)).x, positions.get(ids.get(i)).y, 0);
        }
        return sum;
    }
}
