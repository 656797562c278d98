package dev.mecs.laws.colony;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.laws.Dice;
import dev.mecs.laws.colony.Colony.Adopt;
import dev.mecs.laws.colony.Colony.Asleep;
import dev.mecs.laws.colony.Colony.Cure;
import dev.mecs.laws.colony.Colony.Depth;
import dev.mecs.laws.colony.Colony.Egg;
import dev.mecs.laws.colony.Colony.Event;
import dev.mecs.laws.colony.Colony.Gust;
import dev.mecs.laws.colony.Colony.Health;
import dev.mecs.laws.colony.Colony.Hurt;
import dev.mecs.laws.colony.Colony.Kind;
import dev.mecs.laws.colony.Colony.Leader;
import dev.mecs.laws.colony.Colony.Plague;
import dev.mecs.laws.colony.Colony.Poisoned;
import dev.mecs.laws.colony.Colony.Position;
import dev.mecs.laws.colony.Colony.Shield;
import dev.mecs.laws.colony.Colony.Sight;
import dev.mecs.laws.colony.Colony.Speed;
import dev.mecs.laws.colony.Colony.Split;
import dev.mecs.laws.colony.Colony.Target;
import dev.mecs.laws.colony.Colony.Wind;
import dev.mecs.laws.colony.Colony.Winged;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AfterProperty;

/** Random play of one game gives, after every move, what plain maps give. */
class PlainModelTest {
    private static final int PAGE = 512;

    enum Action {
        TICK,
        SPAWN,
        SPAWN_MANY,
        SPAWN_PREFAB,
        SET,
        SET_FOR,
        REMOVE,
        DESTROY,
        WIND,
        SUBMIT
    }

    /** The details of a move come from its own seed, so that shrinking can drop the moves around it. */
    record Move(Action action, int seed) {}

    private final Set<Kind> kindsSeen = EnumSet.noneOf(Kind.class);
    private int unfinishedPlays;
    private int mostEntities;
    private int largestPrefab;
    private int marks;
    private long dropped;
    private long skipped;
    private long expired;

    @Property(tries = 20, seed = "1", edgeCases = EdgeCasesMode.NONE, afterFailure = AfterFailureMode.RANDOM_SEED)
    void agreesWithPlainMapsWithSkippingOnAndOff(@ForAll("plays") List<Move> moves) {
        unfinishedPlays++;
        for (boolean executeAll : new boolean[] {true, false}) {
            try (ColonyPair pair = new ColonyPair(executeAll)) {
                List<Entity> cast = new ArrayList<>(List.of(Entity.NONE));
                for (Move move : moves) {
                    Dice dice = new Dice(move.seed());
                    play(pair, cast, move.action(), dice);
                    // A restore wakes every system, which would only weaken the play that skips.
                    if (executeAll && dice.oneIn(6)) pair.travel(dice);
                    pair.assertSameState();
                }
            }
        }
        unfinishedPlays--;
    }

    @AfterProperty
    void playReachedEveryPartOfTheGame() {
        // A play has failed, and a second failure would hide its moves.
        if (unfinishedPlays > 0) return;
        assertThat(kindsSeen).containsExactlyElementsIn(Kind.values());
        assertThat(mostEntities).isGreaterThan(3 * PAGE);
        assertThat(largestPrefab).isGreaterThan(4);
        assertThat(dropped).isGreaterThan(0);
        assertThat(expired).isGreaterThan(100);
        assertThat(skipped).isGreaterThan(0);
    }

    @Provide
    Arbitrary<List<Move>> plays() {
        Arbitrary<Action> actions = Arbitraries.frequency(
                Tuple.of(30, Action.TICK),
                Tuple.of(14, Action.SPAWN),
                Tuple.of(2, Action.SPAWN_MANY),
                Tuple.of(6, Action.SPAWN_PREFAB),
                Tuple.of(18, Action.SET),
                Tuple.of(12, Action.SET_FOR),
                Tuple.of(7, Action.REMOVE),
                Tuple.of(5, Action.DESTROY),
                Tuple.of(2, Action.WIND),
                Tuple.of(18, Action.SUBMIT));
        Arbitrary<Integer> seeds = Arbitraries.integers().withDistribution(RandomDistribution.uniform());
        return Combinators.combine(actions, seeds)
                .as(Move::new)
                .list()
                .ofMaxSize(200)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    /** The cast is a few entities, live or dead, that most moves aim at, so that moves meet. */
    private void play(ColonyPair pair, List<Entity> cast, Action action, Dice dice) {
        Entity subject = dice.oneIn(5) && !pair.alive().isEmpty() ? dice.pick(pair.alive()) : dice.pick(cast);
        switch (action) {
            case TICK -> tick(pair);
            case SPAWN -> cast.addAll(pair.spawn(1, bundle(cast, dice)));
            case SPAWN_MANY -> {
                List<Entity> crowd =
                        pair.spawn(dice.pick(List.of(PAGE - 1, PAGE, PAGE + 1, 2 * PAGE + 40)), bundle(cast, dice));
                if (!crowd.isEmpty()) cast.addAll(List.of(crowd.get(0), crowd.get(crowd.size() - 1)));
            }
            case SPAWN_PREFAB -> {
                List<Entity> family =
                        pair.spawn(tree(cast, dice, 0), dice.oneIn(3) ? new Object[0] : bundle(cast, dice));
                largestPrefab = Math.max(largestPrefab, family.size());
                cast.addAll(family);
            }
            case SET -> pair.set(subject, dice.pick(components(cast, dice)));
            case SET_FOR -> pair.setFor(subject, dice.pick(components(cast, dice)), 1 + dice.below(8));
            case REMOVE -> pair.remove(subject, dice.pick(ColonyPair.COMPONENTS));
            case DESTROY -> pair.destroy(subject);
            case WIND -> pair.setWind(new Wind(dice.below(5) - 2));
            case SUBMIT -> pair.submit(dice.oneIn(4) ? 1 + dice.below(2) : 0, message(subject, cast, dice));
        }
    }

    private void tick(ColonyPair pair) {
        pair.tick();
        pair.report().sent(Event.class).forEach(event -> kindsSeen.add(event.kind()));
        mostEntities = Math.max(mostEntities, pair.alive().size());
        expired += pair.expired();
        dropped += pair.report().dropped();
        skipped += pair.report().skipped("Colony.move");
    }

    private ColonyPair.Tree tree(List<Entity> cast, Dice dice, int depth) {
        return new ColonyPair.Tree(
                new Egg(Entity.NONE, ++marks),
                Stream.of(bundle(cast, dice))
                        .filter(component -> depth == 0 || !(component instanceof ChildOf))
                        .toList(),
                Stream.generate(() -> tree(cast, dice, depth + 1))
                        .limit(dice.below(4 - depth))
                        .toList());
    }

    private static Object[] bundle(List<Entity> cast, Dice dice) {
        return components(cast, dice).stream()
                .filter(component -> isCommon(component) != dice.oneIn(4))
                .toArray();
    }

    private static boolean isCommon(Object component) {
        return Set.of(Health.class, Position.class, Speed.class, Sight.class, Depth.class, Target.class)
                .contains(component.getClass());
    }

    private static List<Object> components(List<Entity> cast, Dice dice) {
        return List.of(
                new Health(Math.min(Colony.FULL_HEALTH, dice.below(Colony.FULL_HEALTH + 3))),
                new Shield(dice.below(3)),
                new Position(dice.below(Colony.WALL + 1)),
                new Speed(dice.below(3) - 1),
                new Sight(dice.below(3), 0),
                new Depth(dice.below(3)),
                new Asleep(),
                new Poisoned(),
                new Winged(),
                new Owner(1 + dice.below(2)),
                new ChildOf(dice.pick(cast)),
                new Target(dice.pick(cast)),
                new Leader(dice.pick(cast)));
    }

    private static Object message(Entity subject, List<Entity> cast, Dice dice) {
        return dice.pick(List.of(
                new Hurt(subject, dice.below(4)),
                new Hurt(subject, Colony.FULL_HEALTH),
                new Cure(subject),
                new Adopt(dice.pick(cast), subject),
                new Gust(dice.below(5) - 2),
                new Plague(dice.below(Colony.WALL + 1)),
                new Split(subject)));
    }
}
