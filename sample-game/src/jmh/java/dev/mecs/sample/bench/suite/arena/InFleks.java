package dev.mecs.sample.bench.suite.arena;

import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Family;
import dev.mecs.sample.bench.suite.arena.Parts.Enemy;
import dev.mecs.sample.bench.suite.arena.Parts.Position;
import dev.mecs.sample.bench.suite.arena.Parts.Velocity;
import dev.mecs.sample.bench.suite.peers.FleksWorld;
import kotlin.Unit;

/** It removes an entity at once, so the grid holds serial numbers, by which a dead enemy can still be recognised. */
final class InFleks extends HandWritten {
    private static final int CAPACITY = 1 << 13;

    private final Entity[] spentBullets = new Entity[spent.length];
    private final Entity[] handles;
    private final Enemy[] bySerial;
    private final Game game = new Game();

    InFleks(int count, float cell) {
        super(count, cell);
        handles = new Entity[count];
        bySerial = new Enemy[count];
        for (int serial = 0; serial < count; serial++) game.spawnEnemy(serial, 0);
    }

    private final class Game extends FleksWorld {
        private final ComponentsHolder<Position> positions = holder(Position.TYPE, new Position[CAPACITY]);
        private final ComponentsHolder<Velocity> velocities = holder(Velocity.TYPE, new Velocity[CAPACITY]);
        private final ComponentsHolder<Enemy> enemies = holder(Enemy.TYPE, new Enemy[CAPACITY]);
        private final Family horde = system(this::chase, Position.TYPE, Enemy.TYPE);
        private final Family bullets = system(this::fly, Position.TYPE, Velocity.TYPE);

        Game() {
            super(CAPACITY);
        }

        void spawnEnemy(int serial, int life) {
            world.entity((context, entity) -> {
                add(context, entity, positions, new Position().ofEnemy(serial, life));
                add(context, entity, enemies, new Enemy().init(serial, life));
                return Unit.INSTANCE;
            });
        }

        void spawnBullet(int hero, int born, int pellet) {
            world.entity((context, entity) -> {
                add(context, entity, positions, new Position().ofHero(hero, field));
                add(context, entity, velocities, new Velocity().init(hero, born, pellet));
                return Unit.INSTANCE;
            });
        }

        void destroy(Entity entity) {
            world.minusAssign(entity);
        }

        private void chase(Entity[] members, int size) {
            for (int i = 0; i < size; i++) {
                Position at = positions.get(members[i]);
                Enemy enemy = enemies.get(members[i]);
                handles[enemy.serial] = members[i];
                bySerial[enemy.serial] = enemy;
                field.add(enemy.serial, at.x, at.y);
            }
            field.sort();
            for (int i = 0; i < size; i++) positions.get(members[i]).chase(field);
        }

        private void fly(Entity[] members, int size) {
            for (int i = 0; i < size; i++) {
                if (!positions.get(members[i]).fly(velocities.get(members[i]), field)) continue;
                spentBullets[spentCount] = members[i];
                spent[spentCount] = spentCount;
                spentCount++;
            }
        }

        @Override
        public double value(int all) {
            double sum = 0;
            for (int i = 0; i < horde.getMutableEntities().getSize(); i++) {
                Entity enemy = horde.getMutableEntities().getValues()[i];
                sum += enemies.get(enemy).digest(positions.get(enemy));
            }
            for (int i = 0; i < bullets.getMutableEntities().getSize(); i++) {
                Position at = positions.get(bullets.getMutableEntities().getValues()[i]);
                sum += Rules.digest(at.x, at.y, 0);
            }
            return sum;
        }
    }

    @Override
    protected void hit(int serial) {
        if (--bySerial[serial].health != 0) return;
        game.spawnEnemy(serial, bySerial[serial].life + 1);
        game.destroy(handles[serial]);
    }

    @Override
    protected void destroyBullet(int place) {
        game.destroy(spentBullets[place]);
    }

    @Override
    protected void spawnBullet(int hero, int born, int pellet) {
        game.spawnBullet(hero, born, pellet);
    }

    @Override
    protected void runSystems() {
        game.tick();
    }

    @Override
    public double value(int all) {
        return game.value(all);
    }
}
