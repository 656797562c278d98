package dev.mecs.laws.random;

import dev.mecs.laws.Dice;
import dev.mecs.laws.parts.Numbers;
import dev.mecs.laws.parts.Parts.Aim;
import dev.mecs.laws.parts.Parts.Blue;
import dev.mecs.laws.parts.Parts.Focus;
import dev.mecs.laws.parts.Parts.Follows;
import dev.mecs.laws.parts.Parts.Green;
import dev.mecs.laws.parts.Parts.Keeps;
import dev.mecs.laws.parts.Parts.Needs;
import dev.mecs.laws.parts.Parts.Poke;
import dev.mecs.laws.parts.Parts.Red;
import dev.mecs.laws.parts.Parts.Rewire;
import dev.mecs.laws.parts.Parts.Season;
import dev.mecs.laws.parts.Parts.Sweep;
import dev.mecs.laws.parts.Parts.Term;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Chooses edits and messages by looking at one simulation, and hands each on to be made in all of them. */
final class RandomHost {
    private static final List<Object> TAGS = List.of(new Red(), new Green(), new Blue());
    private static final int CAST = 24;

    private final Dice dice;
    private final Entities entities;
    private final Consumer<Consumer<Simulation>> everywhere;

    /** The few entities that links name and most edits aim at, so that an edit has someone to affect. */
    private final List<Entity> cast = new ArrayList<>();

    RandomHost(Dice dice, Entities entities, Consumer<Consumer<Simulation>> everywhere) {
        this.dice = dice;
        this.entities = entities;
        this.everywhere = everywhere;
    }

    /** Makes a table of several pages, one of about a page, and many small ones. */
    void populate() {
        for (int i = 0; i < CAST; i++) {
            spawn(1, bundle());
        }
        cast.addAll(entities.with());
        for (int i = 1; i < cast.size(); i++) {
            Entity member = cast.get(i);
            set(member, new ChildOf(dice.oneIn(4) ? Entity.NONE : cast.get(dice.below(i))));
            List.of(new Aim(member()), new Keeps(member()), new Follows(member()))
                    .forEach(link -> set(member, link));
        }
        spawn(1030 + dice.below(100), linkedBundle());
        spawn(505 + dice.below(10), linkedBundle());
        for (int i = 0; i < 8; i++) {
            cast.add(dice.pick(entities.with()));
        }
        focus();
    }

    void act() {
        cast.replaceAll(member -> entities.isAlive(member) || dice.oneIn(2) ? member : anyone());
        Entity subject = dice.oneIn(3) ? anyone() : member();
        switch (dice.below(24)) {
            case 0, 1, 2, 3, 4 -> set(subject, dice.pick(Part.VALUES).make(dice));
            case 5 -> set(subject, dice.pick(TAGS));
            case 6 -> remove(subject, dice.pick(TAGS));
            case 7 ->
                remove(subject, dice.oneIn(4) ? link() : dice.pick(Part.VALUES).make(dice));
            case 8, 9 -> set(subject, new ChildOf(member()));
            case 10 -> set(subject, link());
            case 11 -> destroy(subject);
            case 12, 13 -> replace(anyone());
            case 14 -> {
                if (dice.oneIn(3)) spawnPrefab();
                else spawn(dice.oneIn(6) ? 300 : 1, linkedBundle());
            }
            case 15 -> setSingleton(dice.pick(Part.SINGLETONS).make(dice));
            case 16 -> focus();
            case 17, 18, 19, 20 -> setSingleton(new Season((short) -1, dice.pick(List.of(Term.values()))));
            default -> submit(subject);
        }
    }

    /** Spawns into an entity's table and destroys it, so that a row with work to do moves into a resting place. */
    private void replace(Entity old) {
        List<Object> components = new ArrayList<>();
        for (Object sample : samples()) {
            if (entities.has(old, sample.getClass())) components.add(sample);
        }
        spawn(1, components);
        if (dice.oneIn(2)) {
            destroy(old);
        } else {
            everywhere.accept(sim -> sim.submit(new Rewire(old, old, 0)));
        }
    }

    private List<Object> samples() {
        List<Object> samples = new ArrayList<>(TAGS);
        Part.VALUES.forEach(part -> samples.add(part.make(dice)));
        samples.addAll(links());
        samples.add(new Owner(1));
        return samples;
    }

    private List<Object> bundle() {
        List<Object> components = new ArrayList<>();
        Part.VALUES.stream().filter(part -> !dice.oneIn(10)).forEach(part -> components.add(part.make(dice)));
        TAGS.stream().filter(tag -> dice.oneIn(2)).forEach(components::add);
        if (dice.oneIn(2)) components.add(new Owner(1));
        return components;
    }

    private List<Object> linkedBundle() {
        List<Object> components = bundle();
        links().stream()
                .filter(link -> !(link instanceof Needs) && !dice.oneIn(3))
                .forEach(components::add);
        return components;
    }

    private List<Object> links() {
        return List.of(
                new Aim(member()),
                new Keeps(liveMember()),
                new Follows(liveMember()),
                new Needs(liveMember()),
                new ChildOf(liveMember()));
    }

    private Object link() {
        return dice.pick(links());
    }

    private Entity member() {
        return dice.pick(cast);
    }

    private Entity liveMember() {
        Entity member = member();
        return entities.isAlive(member) ? member : Entity.NONE;
    }

    private Entity anyone() {
        return entities.size() == 0 ? Entity.NONE : dice.pick(entities.with());
    }

    private void focus() {
        setSingleton(new Focus(member()));
    }

    private void submit(Entity subject) {
        int value = dice.below(Numbers.RANGE);
        int player = dice.oneIn(5) ? 1 : 0;
        Object message =
                dice.pick(List.of(new Poke(subject, value), new Rewire(subject, member(), value), new Sweep(value)));
        everywhere.accept(sim -> sim.submit(player, message));
    }

    private void spawn(int count, List<Object> components) {
        everywhere.accept(sim -> sim.edit().spawnMany(count, components.toArray()));
    }

    private void spawnPrefab() {
        Prefab child = Prefab.of(bundle().toArray());
        Prefab prefab = Prefab.of(linkedBundle().toArray()).child(child.child(child));
        everywhere.accept(sim -> sim.edit().spawn(prefab));
    }

    private void set(Entity entity, Object component) {
        int ticks = dice.oneIn(4) ? 1 + dice.below(12) : 0;
        everywhere.accept(sim -> {
            if (ticks > 0) sim.edit().setFor(entity, component, ticks);
            else sim.edit().set(entity, component);
        });
    }

    private void setSingleton(Object component) {
        everywhere.accept(sim -> sim.edit().setSingleton(component));
    }

    private void remove(Entity entity, Object sample) {
        everywhere.accept(sim -> sim.edit().remove(entity, sample.getClass()));
    }

    private void destroy(Entity entity) {
        everywhere.accept(sim -> sim.edit().destroy(entity));
    }
}
