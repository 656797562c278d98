package dev.mecs.behaviour.views;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.annotations.EcsGame;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlayersTest extends Views {
    @Test
    void playersTakeTheLowestFreeNumberAndAreAnnounced() {
        View first = join();
        View second = join();
        first.close();
        View third = join();
        View watcher = keep(screen().watch(sim));
        sim.tick();

        assertThat(List.of(second.player(), third.player(), watcher.player()))
                .containsExactly(2, 1, 0)
                .inOrder();
        assertThat(sim.report().sent(PlayerJoined.class))
                .containsExactly(new PlayerJoined(1), new PlayerJoined(2), new PlayerJoined(1))
                .inOrder();
        assertThat(sim.report().sent(PlayerLeft.class)).containsExactly(new PlayerLeft(1));
    }

    @Test
    void aNewcomerToAPausedGameGetsNothingOfAPlayerThatHasJustLeft() {
        View leaver = join();
        Entity hero = sim.edit().spawn(new Owner(1), new Field.Purse(12));
        sim.tick();
        sim.submit(new Field.Announce(1, 1));
        leaver.close();
        View newcomer = join();
        assertThat(newcomer.entities().has(hero, Field.Purse.class)).isFalse();

        sim.tick();
        newcomer.update(0);
        assertThat(log.take()).isEmpty();
        assertThat(join().player()).isEqualTo(3);

        sim.edit().destroy(hero);
        assertThat(join().player()).isEqualTo(1);
    }

    @Test
    void aTakenOrImpossibleNumberAndASixtyFifthPlayerAreRefused() {
        keep(screen().join(sim, 64));
        assertNames(assertThrows(IllegalStateException.class, () -> screen().join(sim, 64)), "player 64");
        assertNames(assertThrows(IllegalArgumentException.class, () -> screen().join(sim, 0)), "1 to 64");
        IntStream.range(1, 64).forEach(player -> join());
        assertNames(assertThrows(IllegalStateException.class, this::join), "64 players");
    }

    @Test
    void aViewThatLacksAResourceNeverBecomesAPlayer() {
        assertNames(
                assertThrows(
                        IllegalStateException.class,
                        () -> View.builder(ScreenRegistry.get()).join(sim)),
                "Log");
        sim.tick();
        assertThat(sim.report().sent(PlayerJoined.class)).isEmpty();
    }

    @Test
    void inputIsUnderThePlayersRules() {
        View view = join();
        Entity own = sim.edit().spawn(new Field.Velocity(0), new Owner(1));
        Entity other = sim.edit().spawn(new Field.Velocity(0), new Owner(2));
        view.send(new Field.Push(own, 3));
        view.send(new Field.Push(other, 3));
        view.send(new Field.Fail());
        sim.tick();

        assertThat(sim.entities().get(own, Field.Velocity.class).x()).isEqualTo(3f);
        assertThat(sim.entities().get(other, Field.Velocity.class).x()).isEqualTo(0f);
        assertThat(sim.report().dropped()).isEqualTo(2);
        assertThat(sim.report().toString())
                .isEqualTo("Tick 1: Field.joined 1, Field.push 1; dropped: NOT_INPUT 1, NOT_OWNER 1");
    }

    @Test
    void whatIsDroppedIsCountedByItsReason() {
        Entity bare = sim.edit().spawn();
        sim.submit(new Field.Push(bare, 1));
        sim.submit(new Field.Push(Entity.NONE, 1));
        sim.submit(1, new Field.Push(bare, 1));
        sim.tick();

        assertThat(Stream.of(TickReport.Drop.values()).map(sim.report()::dropped))
                .containsExactly(0, 2, 0, 1, 0, 0, 0, 0)
                .inOrder();
    }

    @Test
    void aMessageForThoseWhoSeeAnEntityReachesNoOther() {
        List<View> views = List.of(join(), join(), keep(screen().join(sim, 64)), keep(screen().watch(sim)));
        sim.submit(new Field.Shout(sim.edit().spawn(VisibleTo.of(2, 64))));
        sim.tick();

        assertThat(views.stream().map(view -> {
                    view.update(0);
                    return log.take().size();
                }))
                .containsExactly(0, 1, 1, 0)
                .inOrder();
        assertNames(assertThrows(IllegalArgumentException.class, () -> VisibleTo.of(65)), "player 65");
    }

    @Test
    void aWatcherCannotSend() {
        View watcher = keep(screen().watch(sim));
        assertNames(assertThrows(IllegalStateException.class, () -> watcher.send(new Field.Fail())), "join");
    }

    @Test
    void aSentMessageReachesItsPlayerOrEveryoneOnceAndInOrder() {
        View first = join();
        View second = join();
        sim.submit(new Field.Announce(2, 2));
        sim.tick();
        sim.submit(new Field.Announce(0, 1));
        sim.tick();

        first.update(0);
        assertThat(log.take()).containsExactly(new Field.Cheer(0));
        second.update(0);
        second.update(0);
        assertThat(log.take())
                .containsExactly(new Field.Cheer(0), new Field.Cheer(1), new Field.Cheer(0))
                .inOrder();
    }

    @Test
    void tooManyUnreadMessagesDisconnectThatViewAlone() {
        View stalled = join();
        View lively = keep(View.builder(BlankRegistry.get()).join(sim));
        List<PlayerLeft> left = new ArrayList<>();
        for (int tick = 0; tick < 6; tick++) {
            sim.submit(new Field.Announce(0, 100_000));
            sim.tick();
            left.addAll(sim.report().sent(PlayerLeft.class));
            lively.update(0);
        }

        assertThat(stalled.disconnected().orElseThrow()).contains("4 MiB of messages");
        assertThat(lively.disconnected()).isEmpty();
        assertThat(left).containsExactly(new PlayerLeft(1));
    }

    @Test
    void tooMuchInputForOneTickDisconnectsTheView() {
        View view = join();
        Field.Push push = new Field.Push(Entity.NONE, 1);
        for (int tick = 0; tick < 2; tick++) {
            IntStream.range(0, 150_000).forEach(i -> view.send(push));
            sim.tick();
        }
        assertThat(view.disconnected()).isEmpty();

        IntStream.range(0, 300_000).forEach(i -> view.send(push));
        assertThat(view.disconnected().orElseThrow()).contains("4 MiB of input");
    }

    @Test
    void aViewOutlivesItsSimulation() {
        Entity entity = mover(1);
        View view = join();
        sim.advance(3);
        sim.close();
        view.update(1);

        assertThat(view.entities().get(entity, Field.Position.class).x()).isEqualTo(3f);
        assertThat(view.disconnected().orElseThrow()).contains("simulation was closed");
        view.close();
        assertNames(assertThrows(IllegalStateException.class, () -> view.update(0)), "view is closed");
    }

    @Test
    void aViewOfAnotherGameIsRefused() {
        try (Simulation other = Simulation.builder(OtherRegistry.get()).build()) {
            assertNames(assertThrows(IllegalArgumentException.class, () -> screen().join(other)), "Field", "Other");
        }
    }

    @EcsGame
    static final class Other {}
}
