package dev.mecs.laws.history;

import dev.mecs.laws.history.Tracks.Place;
import dev.mecs.laws.history.Tracks.Pose;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Moment;
import dev.mecs.runtime.schema.PastValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The history of {@link Tracks} as a whole copy of every tick so far. It is immutable. */
record PlainHistory(List<Map<Entity, PlainHistory.Values>> ticks) {
    record Values(Place place, Pose pose) {}

    private static final Values NOTHING = new Values(null, null);

    /** With the entities as they are now in place of that tick, or after the last. */
    PlainHistory with(Simulation sim) {
        Map<Entity, Values> now = new HashMap<>();
        for (Entity entity : sim.entities().with()) {
            now.put(
                    entity,
                    new Values(
                            sim.entities().find(entity, Place.class).orElse(null),
                            sim.entities().find(entity, Pose.class).orElse(null)));
        }
        List<Map<Entity, Values>> more = new ArrayList<>(ticks.subList(0, (int) sim.tickNumber()));
        more.add(now);
        return new PlainHistory(more);
    }

    private long last() {
        return ticks.size() - 1;
    }

    private Values at(long tick, Entity entity) {
        return tick < 0 ? NOTHING : ticks.get((int) tick).getOrDefault(entity, NOTHING);
    }

    /** The two values of an entity between which a moment lies, once that is within the history. */
    private record Between<T>(T from, T to, double share, long span) {}

    private <T> Between<T> around(Moment seen, Entity entity, int length, Function<Values, T> part) {
        long oldest = last() - length;
        long to = Math.max(oldest, Math.min(last(), seen.tick()));
        long from = Math.max(oldest, Math.min(last(), seen.tick() - seen.span()));
        double time = Math.max(from, Math.min(to, seen.tick() - seen.span() * (1.0 - seen.blend())));
        T later = part.apply(at(to, entity));
        T earlier = part.apply(at(from, entity));
        boolean blends = time < to && earlier != null && later != null;
        return new Between<>(blends ? earlier : null, later, 1 - (to - time) / (to - from), to - from);
    }

    Place place(Moment seen, Entity entity, float snap) {
        Between<Place> both = around(seen, entity, Tracks.PLACE_TICKS, Values::place);
        if (both.from == null) return both.to;
        double x = (double) both.to.x() - both.from.x();
        double y = (double) both.to.y() - both.from.y();
        return Math.sqrt(x * x + y * y) <= snap * both.span
                ? new Place((float) (both.from.x() + x * both.share), (float) (both.from.y() + y * both.share))
                : both.to;
    }

    Pose pose(Moment seen, Entity entity) {
        Between<Pose> both = around(seen, entity, Tracks.POSE_TICKS, Values::pose);
        if (both.from == null) return both.to;
        double turn = Math.IEEEremainder(both.to.turn() - both.from.turn(), 2 * Math.PI);
        return new Pose(both.to.kind(), both.from.turn() + turn * both.share, both.to.name());
    }

    /** What a snapshot lists: for each tick of the history, the live entities whose value that tick changed. */
    List<String> pastValues() {
        List<String> all = new ArrayList<>();
        for (int age = 1; age <= Tracks.PLACE_TICKS && age <= ticks.size(); age++) {
            long tick = last() - age + 1;
            for (Entity entity : ticks.get((int) tick).keySet()) {
                Values before = at(tick - 1, entity);
                Values after = at(tick, entity);
                if (!Objects.equals(before.place, after.place)) {
                    all.add(entity + " Place " + age + " " + (before.place == null ? null : before.place.x()));
                }
                if (age <= Tracks.POSE_TICKS && !Objects.equals(before.pose, after.pose)) {
                    all.add(entity + " Pose " + age + " " + (before.pose == null ? null : before.pose.name()));
                }
            }
        }
        return all;
    }

    static String describe(PastValue past) {
        String type = past.type().simpleName();
        return past.entity() + " " + type + " " + past.ticksAgo() + " "
                + past.value()
                        .map(value -> value.get(type.equals("Place") ? "x" : "name"))
                        .orElse(null);
    }
}
