package dev.mecs.sample.bench.suite.mail;

import com.artemis.ComponentMapper;
import com.artemis.EntityEdit;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.mecs.sample.bench.suite.peers.ArtemisLoop;
import dev.mecs.sample.bench.suite.peers.ArtemisWorld;
import dev.mecs.sample.bench.suite.peers.FleksWorld;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * {@link Mail} for every engine. No peer has messages, so each gets what its users write: a list of objects, which one
 * system fills and the next tick empties.
 */
public final class MailWorkload extends Workload {
    public static final class Gun extends Part<Gun> {
        static final ComponentType<Gun> TYPE = new ComponentType<>() {};
        int target;
        int damage;

        @Override
        public ComponentType<Gun> type() {
            return TYPE;
        }
    }

    public static final class Wounds extends Part<Wounds> {
        static final ComponentType<Wounds> TYPE = new ComponentType<>() {};
        int total;

        @Override
        public ComponentType<Wounds> type() {
            return TYPE;
        }
    }

    private record Hit(int target, int damage) {}

    /** A hit in an engine whose handles are objects. */
    private record Aimed<H>(H target, int damage) {}

    private final int[] targets;

    public MailWorkload(int entities) {
        super(entities);
        targets = new Random(4).ints(entities, 0, entities).toArray();
    }

    @Override
    public Running start(Engine engine) {
        return switch (engine) {
            case MECS -> new InMecs();
            case ARTEMIS -> new InArtemis(new ArrayList<>());
            case DOMINION -> new InDominion();
            case FLEKS -> new InFleks();
            case ARRAYS -> new InArrays();
        };
    }

    @Override
    protected double expected(int entity, long ticks) {
        return (ticks - 1.0)
                * IntStream.range(0, entities)
                        .filter(shooter -> targets[shooter] == entity)
                        .map(MailWorkload::damage)
                        .sum();
    }

    private static int damage(int shooter) {
        return 1 + shooter % 7;
    }

    private final class InMecs extends MecsRunning {
        InMecs() {
            super(MailRegistry.get(), entities, entity ->
                    new Object[] {new Mail.Gun(dev.mecs.runtime.Entity.NONE, 0), new Mail.Wounds(0)});
            for (int entity = 0; entity < entities; entity++) {
                sim.edit().set(handles[entity], new Mail.Gun(handles[targets[entity]], damage(entity)));
            }
        }

        @Override
        public double value(int entity) {
            return get(entity, Mail.Wounds.class).total();
        }
    }

    private final class InArtemis extends ArtemisWorld {
        private final ComponentMapper<Wounds> wounds = world.getMapper(Wounds.class);
        private final List<Hit> hits;

        InArtemis(List<Hit> hits) {
            super(entities, new ArtemisLoop(List.of(Gun.class)) {
                @Override
                protected void run(int[] ids, int size) {
                    ComponentMapper<Gun> guns = getWorld().getMapper(Gun.class);
                    for (int i = 0; i < size; i++) {
                        Gun gun = guns.get(ids[i]);
                        hits.add(new Hit(gun.target, gun.damage));
                    }
                }
            });
            this.hits = hits;
            for (int entity = 0; entity < entities; entity++) {
                EntityEdit edit = world.edit(world.create());
                Gun gun = edit.create(Gun.class);
                gun.target = targets[entity];
                gun.damage = damage(entity);
                edit.create(Wounds.class);
            }
        }

        @Override
        public void tick() {
            for (Hit hit : hits) {
                Wounds found = wounds.get(hit.target());
                if (found != null) found.total += hit.damage();
            }
            hits.clear();
            super.tick();
        }

        @Override
        public double value(int entity) {
            return wounds.get(entity).total;
        }
    }

    private final class InDominion implements Running {
        private final Dominion dominion = Dominion.create();
        private final Entity[] handles = new Entity[entities];
        private final List<Aimed<Entity>> hits = new ArrayList<>();

        InDominion() {
            Arrays.setAll(handles, entity -> dominion.createEntity(new Wounds()));
            for (int entity = 0; entity < entities; entity++) {
                handles[entity].add(new DominionGun(handles[targets[entity]], damage(entity)));
            }
        }

        @Override
        public void tick() {
            for (Aimed<Entity> hit : hits) {
                Wounds found = hit.target().get(Wounds.class);
                if (found != null) found.total += hit.damage();
            }
            hits.clear();
            for (DominionGun gun : dominion.findCompositionsWith(DominionGun.class)) {
                hits.add(new Aimed<>(gun.target(), gun.damage()));
            }
        }

        @Override
        public double value(int entity) {
            return handles[entity].get(Wounds.class).total;
        }
    }

    private record DominionGun(Entity target, int damage) {}

    private static final class FleksGun extends Part<FleksGun> {
        static final ComponentType<FleksGun> TYPE = new ComponentType<>() {};
        com.github.quillraven.fleks.Entity target = com.github.quillraven.fleks.Entity.Companion.getNONE();
        int damage;

        @Override
        public ComponentType<FleksGun> type() {
            return TYPE;
        }
    }

    private final class InFleks extends FleksWorld {
        private final ComponentsHolder<FleksGun> guns = holder(FleksGun.TYPE, new FleksGun[entities]);
        private final ComponentsHolder<Wounds> wounds = holder(Wounds.TYPE, new Wounds[entities]);
        private final com.github.quillraven.fleks.Entity[] handles = new com.github.quillraven.fleks.Entity[entities];
        private final List<Aimed<com.github.quillraven.fleks.Entity>> hits = new ArrayList<>();

        InFleks() {
            super(entities);
            system(this::run, FleksGun.TYPE);
            Arrays.setAll(handles, entity -> create(List.of(new FleksGun(), new Wounds())));
            for (int entity = 0; entity < entities; entity++) {
                FleksGun gun = guns.get(handles[entity]);
                gun.target = handles[targets[entity]];
                gun.damage = damage(entity);
            }
        }

        @Override
        public void tick() {
            for (var hit : hits) {
                Wounds found = wounds.getOrNull(hit.target());
                if (found != null) found.total += hit.damage();
            }
            hits.clear();
            super.tick();
        }

        private void run(com.github.quillraven.fleks.Entity[] members, int size) {
            for (int i = 0; i < size; i++) {
                FleksGun gun = guns.get(members[i]);
                hits.add(new Aimed<>(gun.target, gun.damage));
            }
        }

        @Override
        public double value(int entity) {
            return wounds.get(handles[entity]).total;
        }
    }

    private final class InArrays implements Running {
        private final int[] damages =
                IntStream.range(0, entities).map(MailWorkload::damage).toArray();
        private final int[] wounds = new int[entities];
        private final int[] hitTargets = new int[entities];
        private final int[] hitDamages = new int[entities];
        private int hits;

        @Override
        public void tick() {
            for (int i = 0; i < hits; i++) {
                wounds[hitTargets[i]] += hitDamages[i];
            }
            for (int i = 0; i < entities; i++) {
                hitTargets[i] = targets[i];
                hitDamages[i] = damages[i];
            }
            hits = entities;
        }

        @Override
        public double value(int entity) {
            return wounds[entity];
        }
    }
}
