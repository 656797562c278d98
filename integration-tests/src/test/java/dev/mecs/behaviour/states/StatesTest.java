package dev.mecs.behaviour.states;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Log;
import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.states.Duel.Age;
import dev.mecs.behaviour.states.Duel.Armoured;
import dev.mecs.behaviour.states.Duel.Bar;
import dev.mecs.behaviour.states.Duel.Echo;
import dev.mecs.behaviour.states.Duel.Heal;
import dev.mecs.behaviour.states.Duel.Health;
import dev.mecs.behaviour.states.Duel.Hit;
import dev.mecs.behaviour.states.Duel.Match;
import dev.mecs.behaviour.states.Duel.Phase;
import dev.mecs.behaviour.states.Duel.Polish;
import dev.mecs.behaviour.states.Duel.Shielded;
import dev.mecs.behaviour.states.Duel.Sky;
import dev.mecs.behaviour.states.Duel.Start;
import dev.mecs.behaviour.states.Duel.TogglePause;
import dev.mecs.behaviour.states.Duel.Weather;
import dev.mecs.behaviour.states.Duel.Wet;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.View;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatesTest {
    @RegisterExtension
    final Simulations games = new Simulations(DuelRegistry.get());

    private final Simulation sim = games.start();

    private void enter(Phase phase) {
        sim.edit().setSingleton(new Match(1000, phase));
    }

    private Phase phase() {
        return sim.entities().singleton(Match.class).phase();
    }

    private int health(Entity entity) {
        return sim.entities().get(entity, Health.class).points();
    }

    @Test
    void aSystemRunsOnlyInItsStates() {
        Entity entity = sim.edit().spawn(new Age(0), new Health(1), new Bar(0));
        for (Phase phase : Phase.values()) {
            enter(phase);
            sim.edit().set(entity, new Health(phase.name().length()));
            sim.tick();
            assertThat(sim.report().visited("Duel.grow")).isEqualTo(phase == Phase.PLAYING ? 1 : 0);
            assertThat(sim.report().whyIdle("Duel.grow").equals(Optional.of(TickReport.Idle.OFF)))
                    .isEqualTo(phase != Phase.PLAYING);
            assertThat(sim.report().whyIdle("Rain").equals(Optional.of(TickReport.Idle.OFF)))
                    .isEqualTo(phase != Phase.PLAYING);
            assertThat(sim.report().visited("Duel.measure"))
                    .isEqualTo(phase == Phase.PLAYING || phase == Phase.OVER ? 1 : 0);
        }
        assertThat(sim.entities().get(entity, Age.class)).isEqualTo(new Age(1));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aStateThatASystemWritesCountsFromTheNextTick(int threads) {
        Simulation split = games.start(builder -> Simulations.splitting(builder, threads, games.pool(2)));
        Entity entity = split.edit().spawn(new Age(0));
        split.edit().setSingleton(new Match(3, Phase.PLAYING));
        split.advance(10);

        assertThat(DuelRegistry.get().systems())
                .containsAtLeast("Duel.countDown", "Duel.grow")
                .inOrder();
        assertThat(split.entities().get(entity, Age.class)).isEqualTo(new Age(3));
        assertThat(split.entities().singleton(Match.class)).isEqualTo(new Match(0, Phase.OVER));
    }

    @Test
    void aStateThatAnInterpreterWritesCountsInThatTick() {
        Entity entity = sim.edit().spawn(new Age(0));
        sim.submit(new Start());
        sim.tick();
        assertThat(sim.entities().get(entity, Age.class)).isEqualTo(new Age(1));
    }

    @Test
    void aSystemThatComesOnAgainVisitsWhatChangedMeanwhileAndNoMore() {
        sim.edit().spawnMany(2000, new Health(1), new Bar(0));
        Entity entity = sim.edit().spawn(new Health(1), new Bar(0));
        enter(Phase.PLAYING);
        sim.advance(3);

        enter(Phase.PAUSED);
        sim.edit().set(entity, new Health(7));
        sim.advance(40);
        assertThat(sim.entities().get(entity, Bar.class)).isEqualTo(new Bar(10));

        enter(Phase.PLAYING);
        sim.tick();
        assertThat(sim.entities().get(entity, Bar.class)).isEqualTo(new Bar(70));
        assertThat(sim.report().visited("Duel.measure")).isEqualTo(1);
    }

    @Test
    void aStepNeedsItsOwnStateAndThatOfItsClass() {
        Entity entity = sim.edit().spawn(new Wet(0));
        sim.edit().setSingleton(new Weather(Sky.STORM));
        sim.tick();
        assertThat(sim.entities().get(entity, Wet.class)).isEqualTo(new Wet(0));

        enter(Phase.PLAYING);
        sim.tick();
        assertThat(sim.entities().get(entity, Wet.class)).isEqualTo(new Wet(9));

        sim.edit().setSingleton(new Weather(Sky.CLEAR));
        sim.tick();
        assertThat(sim.entities().get(entity, Wet.class)).isEqualTo(new Wet(8));
    }

    @Test
    void aRestoreBringsBackTheStateAndTheWorkThatWaited() {
        Entity entity = sim.edit().spawn(new Health(4), new Bar(0));
        sim.tick();
        Snapshot inLobby = sim.snapshot();
        enter(Phase.PLAYING);
        sim.advance(3);

        sim.restore(inLobby);
        sim.tick();
        assertThat(sim.entities().get(entity, Bar.class)).isEqualTo(new Bar(0));
        sim.submit(new Start());
        sim.tick();
        assertThat(sim.entities().get(entity, Bar.class)).isEqualTo(new Bar(40));
    }

    @Test
    void aMessageInTheWrongStateIsDroppedAndCounted() {
        Entity entity = sim.edit().spawn(new Health(0));
        for (Phase phase : Phase.values()) {
            for (Sky sky : Sky.values()) {
                enter(phase);
                sim.edit().setSingleton(new Weather(sky));
                sim.submit(new Heal(entity));
                sim.submit(new Heal(entity));
                sim.tick();
                int dropped = phase == Phase.PLAYING && sky == Sky.CLEAR ? 0 : 2;
                assertThat(sim.report().dropped(Drop.WRONG_STATE)).isEqualTo(dropped);
                assertThat(sim.report().dropped()).isEqualTo(dropped);
            }
        }
        assertThat(health(entity)).isEqualTo(2);
    }

    @Test
    void anInterpreterThatSwitchesItselfOffTakesNoFurtherMessageOfTheTick() {
        for (int i = 0; i < 3; i++) sim.submit(new Start());
        sim.tick();
        assertThat(sim.report().visited("Duel.start")).isEqualTo(1);
        assertThat(sim.report().toString()).endsWith("dropped: WRONG_STATE 2");
    }

    @Test
    void eachMessageGoesToTheInterpretersOfTheStateThatItFinds() {
        enter(Phase.PLAYING);
        sim.submit(new TogglePause());
        sim.tick();
        assertThat(phase()).isEqualTo(Phase.PAUSED);
        assertThat(sim.report().dropped()).isEqualTo(0);

        for (int i = 0; i < 3; i++) sim.submit(new TogglePause());
        sim.tick();
        assertThat(phase()).isEqualTo(Phase.PLAYING);
        assertThat(sim.report().visited("Duel.resume")).isEqualTo(2);

        enter(Phase.OVER);
        sim.submit(new TogglePause());
        sim.tick();
        assertThat(sim.report().dropped()).isEqualTo(1);
    }

    @Test
    void eachMessageGoesToTheInterpretersWhoseFiltersItsRecipientPassed() {
        Entity entity = sim.edit().spawn(new Health(5), new Shielded());
        sim.submit(new Hit(entity));
        sim.tick();
        assertThat(health(entity)).isEqualTo(5);
        assertThat(sim.report().dropped()).isEqualTo(0);

        sim.edit().set(entity, new Shielded());
        sim.submit(new Hit(entity));
        sim.submit(new Hit(entity));
        sim.tick();
        assertThat(health(entity)).isEqualTo(4);
    }

    @Test
    void aMessageThatEveryFilterTurnsAwayCountsOnce() {
        Entity knight = sim.edit().spawn(new Health(5), new Armoured());
        sim.submit(new Hit(knight));
        sim.tick();
        assertThat(health(knight)).isEqualTo(5);
        assertThat(sim.report().toString()).endsWith("dropped: FILTERED 1");
    }

    @Test
    void aRunOfMessagesTellsFilteredRecipientsFromMissingOnes() {
        Entity knight = sim.edit().spawn(new Health(0), new Armoured());
        Entity mage = sim.edit().spawn(new Health(0), new Shielded());
        Entity peasant = sim.edit().spawn(new Health(0));
        Entity statue = sim.edit().spawn(new Armoured());
        Entity dead = sim.edit().spawn(new Health(0), new Armoured());
        sim.edit().destroy(dead);
        for (int i = 0; i < 50; i++) {
            for (Entity entity : new Entity[] {peasant, knight, dead, mage, statue}) sim.submit(new Polish(entity));
        }
        sim.tick();

        assertThat(health(knight)).isEqualTo(5000);
        assertThat(health(mage)).isEqualTo(5000);
        assertThat(health(peasant)).isEqualTo(0);
        assertThat(sim.report().toString()).endsWith("dropped: NO_RECIPIENT 100, FILTERED 50");
    }

    @Test
    void viewSystemsFollowTheGamesStateAndTheirOwn() {
        Log log = new Log();
        try (View view =
                View.builder(ScreenRegistry.get()).resource(Log.class, log).watch(sim)) {
            view.update(1);
            assertThat(log.take()).isEmpty();

            enter(Phase.PAUSED);
            sim.tick();
            view.update(1);
            assertThat(log.take()).containsExactly("paused");

            enter(Phase.PLAYING);
            sim.tick();
            view.update(1);
            assertThat(log.take()).containsExactly("options");
        }
    }

    @Test
    void aViewHearsEachMessageInTheStateOfItsOwnTickAndCountsTheRest() {
        Log log = new Log();
        Entity knight = sim.edit().spawn(new Armoured());
        Entity peasant = sim.edit().spawn(new Health(1));
        try (View view =
                View.builder(ScreenRegistry.get()).resource(Log.class, log).watch(sim)) {
            for (Phase phase : new Phase[] {Phase.LOBBY, Phase.PLAYING, Phase.OVER}) {
                enter(phase);
                sim.submit(new Echo(knight));
                sim.submit(new Echo(peasant));
                sim.tick();
            }
            view.update(1);
            assertThat(log.take()).containsExactly("cheer");
            assertThat(view.droppedMessages()).isEqualTo(5);
        }
    }
}
