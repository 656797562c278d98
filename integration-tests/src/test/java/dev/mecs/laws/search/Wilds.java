package dev.mecs.laws.search;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Indexed;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.ChildOfReader;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A game that searches from every kind of method. Each search is compared with a scan of the same query, and throws if
 * they differ. The order of its results goes into the state, so it shows in the checksum.
 */
@EcsGame
final class Wilds {
    static final int TEAMS = 5;

    private Wilds() {}

    enum Mood {
        CALM,
        WARY,
        ANGRY
    }

    @Component
    @Coordinates
    record Position(short layer, float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Side(@Indexed int team) {}

    @Component(toggled = true)
    record Temper(@Indexed Mood mood) {}

    @Component(toggled = true)
    record Hidden() {}

    @Component
    record Leader() {}

    @Component
    record Before(float radius, long digest) {}

    @Component
    record After(float radius, long digest) {}

    @Component
    record Friends(long digest) {}

    @Component(singleton = true)
    record Journal(long digest) {}

    @Component(singleton = true)
    record Tally(long digest) {}

    @Message
    record Blast(float x, float y, float radius) {}

    @Message
    record Whisper(float x, float y) {}

    interface Placed {
        Entity entity();

        PositionReader position();
    }

    @Query
    @Without(Hidden.class)
    interface Seen extends Placed {}

    @Query
    @With(Leader.class)
    interface Chief extends Placed {}

    @Query
    interface Earlier extends Placed {
        @Override
        @Previous
        PositionReader position();
    }

    @Query
    interface Blended extends Placed {
        @Override
        @Interpolated
        PositionReader position();
    }

    @Query
    @OrderBy(value = Position.class, field = "y", descending = true)
    interface Ranked extends Placed {}

    @Query
    @OrderBy(value = Position.class, field = "x")
    interface LinedUp extends Placed {
        @Override
        @Previous
        PositionReader position();

        SideReader side();
    }

    @Query
    @With(Side.class)
    interface Member {
        Entity entity();
    }

    @Query
    interface Enlisted {
        Entity entity();

        @Previous
        SideReader side();
    }

    @Query
    interface Moody {
        Entity entity();

        TemperWriter temper();
    }

    @Query
    interface Child {
        Entity entity();

        ChildOfReader link();
    }

    static double distanceSquared(Placed one, float x, float y) {
        double dx = (double) one.position().x() - x;
        double dy = (double) one.position().y() - y;
        return dx * dx + dy * dy;
    }

    static boolean isWithin(Placed one, float x, float y, float radius) {
        double distance = distanceSquared(one, x, y);
        return Double.isFinite(distance) && distance <= (double) radius * radius;
    }

    /** Checks both searches by place, and gives a digest of the order. */
    static <Q extends Placed> long checkAround(EntityQuery<Q> query, float x, float y, float radius) {
        List<Entity> expected = new ArrayList<>();
        Q nearest = null;
        for (Q one : query) {
            if (!isWithin(one, x, y, radius)) continue;
            expected.add(one.entity());
            int nearer =
                    nearest == null ? -1 : Double.compare(distanceSquared(one, x, y), distanceSquared(nearest, x, y));
            if (nearer < 0 || (nearer == 0 && one.entity().compareTo(nearest.entity()) < 0)) nearest = one;
        }
        Q closest = query.nearestOrNull(x, y, radius);
        requireSame(
                nearest == null ? List.of() : List.of(nearest.entity()),
                closest == null ? List.of() : List.of(closest.entity()));
        List<Entity> found = listed(query.within(x, y, radius), Placed::entity);
        long digest = digest(found);
        Collections.sort(found);
        Collections.sort(expected);
        requireSame(expected, found);
        return digest;
    }

    static <Q> long checkKey(Iterable<Q> all, Predicate<Q> has, Function<Q, Entity> entity, List<Entity> found) {
        List<Entity> expected = new ArrayList<>();
        for (Q one : all) {
            if (has.test(one)) expected.add(entity.apply(one));
        }
        Collections.sort(expected);
        requireSame(expected, found);
        return digest(found);
    }

    static long checkOrder(EntityQuery<Ranked> ranked) {
        List<Entity> found = new ArrayList<>();
        Ranked last = null;
        for (Ranked one : ranked) {
            int fall = last == null
                    ? 1
                    : Float.compare(last.position().y(), one.position().y());
            if (fall < 0 || (fall == 0 && last.entity().index() >= one.entity().index())) {
                throw new IllegalStateException(last.entity() + " came before " + one.entity());
            }
            found.add(one.entity());
            last = one;
        }
        if (found.size() != ranked.count()) throw new IllegalStateException("The order lacks some entities.");
        checkOrderOfWithin(ranked);
        return digest(found);
    }

    /** A scan of an ordered query is in order, so a search must give the very same list. */
    static <Q extends Placed> void checkOrderOfWithin(EntityQuery<Q> ordered) {
        requireSame(scan(ordered, one -> isWithin(one, 1, -1, 6)), listed(ordered.within(1, -1, 6), Placed::entity));
    }

    static <Q extends Placed> List<Entity> scan(EntityQuery<Q> query, Predicate<Q> wanted) {
        List<Entity> entities = new ArrayList<>();
        for (Q one : query) {
            if (wanted.test(one)) entities.add(one.entity());
        }
        return entities;
    }

    static <Q> List<Entity> listed(Iterable<Q> results, Function<Q, Entity> entity) {
        List<Entity> entities = new ArrayList<>();
        for (Q result : results) entities.add(entity.apply(result));
        return entities;
    }

    static void requireSame(List<Entity> expected, List<Entity> found) {
        if (!expected.equals(found)) throw new IllegalStateException("A scan gave " + expected + ", not " + found);
    }

    private static long digest(List<Entity> entities) {
        long digest = 1;
        for (Entity entity : entities) digest = 31 * digest + entity.toBits();
        return digest;
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity) {
        position.x(position.x() + velocity.x());
        position.y(position.y() + velocity.y());
    }

    /** It reads the present position too, so it runs after the writer and searches a copy. */
    @EcsSystem
    static void lookBack(BeforeWriter before, PositionReader position, EntityQuery<Earlier> earlier) {
        before.digest(checkAround(earlier, position.x(), position.y(), before.radius()));
    }

    @EcsSystem
    static void look(AfterWriter after, PositionReader position, EntityQuery<Seen> seen, EntityQuery<Chief> chiefs) {
        long digest = checkAround(chiefs, position.x(), position.y(), Float.POSITIVE_INFINITY)
                + checkAround(seen, position.x(), position.y(), after.radius());
        for (Seen near : seen.within(position.x(), position.y(), 1)) {
            for (Seen farther : seen.within(near.position().x(), near.position().y(), 2)) {
                digest = 31 * digest + farther.entity().toBits();
                if (farther.entity().index() % 3 == 0) break;
            }
            if (!isWithin(near, position.x(), position.y(), 1)) {
                throw new IllegalStateException("A nested search leaked.");
            }
        }
        after.digest(digest);
    }

    @EcsSystem
    @With(Leader.class)
    static void defect(SideWriter side) {
        side.team((side.team() + 1) % TEAMS);
    }

    @EcsSystem
    static void greet(
            Entity self,
            FriendsWriter friends,
            SideReader side,
            EntityQuery<Member> members,
            EntityQuery<Enlisted> enlisted,
            EntityQuery<Child> children) {
        int team = side.team();
        friends.digest(checkKey(
                        enlisted,
                        one -> one.side().team() == team,
                        Enlisted::entity,
                        listed(members.where(Side.class, team), Member::entity))
                + checkKey(
                        children,
                        one -> one.link().parent().equals(self),
                        Child::entity,
                        listed(children.where(ChildOf.class, self), Child::entity)));
    }

    @EcsSystem
    static void lineUp(EntityQuery<LinedUp> linedUp) {
        checkOrderOfWithin(linedUp);
        requireSame(scan(linedUp, one -> one.side().team() == 2), listed(linedUp.where(Side.class, 2), Placed::entity));
    }

    /** It searches values that it has just written. */
    @EcsSystem
    static void soothe(EntityQuery<Moody> moody, EntityQuery<Ranked> ranked, TallyWriter tally) {
        long digest = checkOrder(ranked);
        for (Mood mood : Mood.values()) {
            digest += checkKey(
                    moody,
                    one -> one.temper().mood() == mood,
                    Moody::entity,
                    listed(moody.where(Temper.class, mood), Moody::entity));
            for (Moody one : moody.where(Temper.class, mood)) {
                if (mood == Mood.WARY) one.temper().mood(one.entity().index() % 2 == 0 ? Mood.ANGRY : Mood.CALM);
            }
        }
        tally.digest(digest);
    }

    @Interpreter
    static void blast(
            Blast blast,
            EntityQuery<Seen> seen,
            EntityQuery<Ranked> ranked,
            EntityLibrary library,
            JournalWriter journal) {
        for (Seen hit : seen.within(blast.x(), blast.y(), blast.radius())) {
            float x = hit.position().x();
            float y = hit.position().y();
            if (!isWithin(hit, blast.x(), blast.y(), blast.radius())) throw new IllegalStateException("It has left.");
            Seen next = seen.nearestOrNull(x + 1, y, 1);
            switch (hit.entity().index() % 5) {
                case 0 -> library.destroy(next == null ? hit.entity() : next.entity());
                case 1 -> library.set(next == null ? hit.entity() : next.entity(), new Position((short) 0, y, x));
                case 2 -> library.set(hit.entity(), new Hidden());
                case 3 -> library.spawn(new Position((short) 1, x, y), new Side(0));
                default -> library.remove(hit.entity(), Velocity.class);
            }
            journal.digest(31 * journal.digest() + checkAround(seen, x, y, 2));
        }
        journal.digest(journal.digest() + checkOrder(ranked));
    }

    @Interpreter
    static void whisper(Whisper whisper, EntityQuery<Earlier> earlier, JournalWriter journal) {
        journal.digest(31 * journal.digest() + checkAround(earlier, whisper.x(), whisper.y(), 2));
    }

    @OnAdded(Leader.class)
    static void crowned(PositionWriter position, EntityQuery<Chief> chiefs, JournalWriter journal) {
        long digest = checkAround(chiefs, position.x(), position.y(), 9);
        position.x(position.x() / 2);
        journal.digest(journal.digest() + digest + checkAround(chiefs, position.x(), position.y(), 0));
    }

    /** What a frame's per-entity system saw. */
    static final class Canvas {
        final List<Entity> entities = new ArrayList<>();
        final List<Float> heights = new ArrayList<>();
    }

    @EcsView(game = Wilds.class)
    static final class Screen {
        private Screen() {}

        @ViewSystem
        static void search(EntityQuery<Seen> seen, EntityQuery<Blended> blended, EntityQuery<Ranked> ranked) {
            for (int x = -6; x <= 6; x++) {
                checkAround(seen, x, x / 2f, 2);
                checkAround(blended, x, x / 2f, 2);
            }
            checkOrder(ranked);
        }

        @ViewSystem
        @OrderBy(value = Position.class, field = "y")
        static void draw(Entity entity, @Interpolated PositionReader position, @Resource Canvas canvas) {
            canvas.entities.add(entity);
            canvas.heights.add(position.y());
        }
    }
}
