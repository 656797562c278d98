package dev.mecs.behaviour.messages;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.messages.MessagesGame.Announce;
import dev.mecs.behaviour.messages.MessagesGame.Armour;
import dev.mecs.behaviour.messages.MessagesGame.Chat;
import dev.mecs.behaviour.messages.MessagesGame.Execute;
import dev.mecs.behaviour.messages.MessagesGame.Health;
import dev.mecs.behaviour.messages.MessagesGame.Hit;
import dev.mecs.behaviour.messages.MessagesGame.Jump;
import dev.mecs.behaviour.messages.MessagesGame.Later;
import dev.mecs.behaviour.messages.MessagesGame.Noisy;
import dev.mecs.behaviour.messages.MessagesGame.Note;
import dev.mecs.behaviour.messages.MessagesGame.Wave;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MessagesTest {
    @RegisterExtension
    final Simulations games = new Simulations(MessagesGameRegistry.get());

    private final Simulation sim = games.start();
    private final EntityLibrary world = sim.edit();

    private void deliver(Object... messages) {
        Arrays.stream(messages).forEach(sim::submit);
        sim.tick();
    }

    @Test
    void aTickRunsLoopbacksThenInputThenObserversThenSystems() {
        deliver(new Later(1, 1), new Later(2, 1));
        assertThat(games.logged()).isEmpty();
        world.spawn(new Noisy());
        deliver(new Note(4), new PlayerJoined(2), new Note(3));

        assertThat(games.logged())
                .containsExactly(
                        "note 1 in 2 from 0",
                        "note 2 in 2 from 0",
                        "note 4 in 2 from 0",
                        new PlayerJoined(2),
                        "note 3 in 2 from 0",
                        "observer",
                        "system")
                .inOrder();
    }

    @Test
    void delayedMessagesArriveInTheirTickInTheOrderOfEmission() {
        deliver(
                new Later(1, 3),
                new Later(2, 1_000),
                new Later(3, 3),
                new Later(4, 2),
                new Later(5, Integer.MAX_VALUE));
        deliver(new Later(6, 2));
        deliver(new Later(7, 1));
        sim.advance(1_100);

        assertThat(games.logged())
                .containsExactly(
                        "note 4 in 3 from 0",
                        "note 1 in 4 from 0",
                        "note 3 in 4 from 0",
                        "note 6 in 4 from 0",
                        "note 7 in 4 from 0",
                        "note 2 in 1001 from 0")
                .inOrder();
    }

    @Test
    void sentMessagesAreReportedInOrderForOneTickAndNotInterpreted() {
        deliver(new Announce(0, 1), new Announce(64, 2), new Announce(0, 3));
        TickReport report = sim.report();
        sim.tick();

        assertThat(report.sent(Note.class))
                .containsExactly(new Note(1), new Note(2), new Note(3))
                .inOrder();
        assertThat(report.sent(Hit.class)).isEmpty();
        assertThat(sim.report().sent(Note.class)).isEmpty();
        assertThat(games.logged()).isEmpty();
    }

    @Test
    void eachMessageGoesThroughAllItsInterpretersBeforeTheNext() {
        Entity bare = world.spawn(new Health(10));
        Entity knight = world.spawn(new Health(10), new Armour(2));
        deliver(new Hit(bare, 3), new Hit(knight, 3), new Hit(bare, 3));

        assertThat(games.logged())
                .containsExactly(bare + " has 7", knight + " has 9", bare + " has 4")
                .inOrder();
        assertThat(sim.report().visited("MessagesGame.hurt")).isEqualTo(3);
        assertThat(sim.report().dropped()).isEqualTo(0);
    }

    @Test
    void eachCallForADeadOrUnfitRecipientIsDroppedAndCounted() {
        Entity dead = world.spawn(new Health(10));
        Entity unfit = world.spawn(new Armour(1));
        world.destroy(dead);
        deliver(new Hit(dead, 1), new Hit(unfit, 1), new Hit(Entity.NONE, 1));

        assertThat(sim.report().visited("MessagesGame.hurt")).isEqualTo(0);
        assertThat(sim.report().dropped()).isEqualTo(3 * 2);
    }

    @Test
    void anInterpreterIsDroppedIfAnEarlierOneDestroyedTheRecipient() {
        deliver(new Execute(world.spawn(new Health(10))));
        assertThat(games.logged()).isEmpty();
        assertThat(sim.report().dropped()).isEqualTo(1);
    }

    @Test
    void aMessageThatNoInterpreterTakesIsCounted() {
        Simulation deaf = games.only("MessagesGame.greet");
        deaf.submit(new Note(1));
        deaf.tick();
        assertThat(deaf.report().dropped(TickReport.Drop.NO_INTERPRETER)).isEqualTo(1);
    }

    @Test
    void aBuiltInMessageNeedsNoInterpreter() {
        deliver(new PlayerLeft(1));
        assertThat(sim.report().dropped()).isEqualTo(0);
    }

    @Test
    void senderIsThePlayerAndZeroForTheHostAndLoopbacks() {
        sim.submit(new Chat());
        sim.submit(64, new Chat());
        sim.tick();
        assertThat(games.logged()).containsExactly(0, 64).inOrder();
        sim.tick();
        assertThat(games.logged()).containsExactly("note 0 in 2 from 0", "note 0 in 2 from 0");
    }

    @Test
    void aPlayerMaySendOnlyInputTypes() {
        sim.submit(3, new Note(1));
        sim.submit(3, new PlayerJoined(4));
        sim.submit(0, new Note(2));
        sim.tick();
        assertThat(games.logged()).containsExactly("note 2 in 1 from 0");
        assertThat(sim.report().dropped()).isEqualTo(2);
    }

    @Test
    void aPlayerMayAddressOnlyWhatItOwns() {
        Entity owned = world.spawn(new Owner(3));
        sim.submit(3, new Jump(owned));
        sim.submit(4, new Jump(owned));
        sim.submit(5, new Jump(world.spawn()));
        sim.submit(6, new Jump(Entity.NONE));
        sim.submit(new Jump(owned));
        sim.tick();
        assertThat(games.logged()).containsExactly(3, 0).inOrder();
        assertThat(sim.report().dropped()).isEqualTo(3);
    }

    @Test
    void anyOwnerLiftsThatRule() {
        sim.submit(4, new Wave(world.spawn(new Owner(3))));
        sim.submit(5, new Wave(world.spawn()));
        sim.tick();
        assertThat(games.logged()).containsExactly(4, 5).inOrder();
    }

    @Test
    void ownershipIsJudgedAtDelivery() {
        Entity entity = world.spawn(new Owner(3));
        sim.submit(3, new Jump(entity));
        sim.submit(4, new Jump(entity));
        world.set(entity, new Owner(4));
        sim.tick();
        assertThat(games.logged()).containsExactly(4);
    }
}
