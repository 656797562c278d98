package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.mecs.behaviour.fireworks.Fireworks;
import dev.mecs.behaviour.fireworks.Fireworks.Burst;
import dev.mecs.behaviour.fireworks.Fireworks.Cheer;
import dev.mecs.behaviour.fireworks.Fireworks.End;
import dev.mecs.behaviour.fireworks.Fireworks.Launch;
import dev.mecs.behaviour.fireworks.Fireworks.Rocket;
import dev.mecs.laws.Dice;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a view hears and draws does not depend on how many of the ticks it gets to see. */
class ViewMessagesTest {
    private static final int ROCKETS = 300;

    private final SimulatedNetwork network = new SimulatedNetwork(3);
    private final Fireworks.Notes notes = new Fireworks.Notes();
    private final Dice dice = new Dice(5);
    private int launched;

    @AfterEach
    void close() throws Exception {
        network.close();
        assertThat(notes.faults).isEmpty();
        assertThat(notes.textures).isEmpty();
    }

    /** With ballast, unread deltas outweigh the state and are merged. */
    @ParameterizedTest
    @CsvSource({"1, false", "3, false", "500, false", "40, true"})
    void aLocalViewHearsWhatOneThatSeesEveryTickHears(int ticksPerFrame, boolean ballast) {
        Simulation sim = network.own(Fireworks.builder().build());
        View view = network.own(Fireworks.sky(notes).join(sim));
        List<Object> sent = follow(sim);
        List<Entity> heavy = sim.edit().spawnMany(ballast ? 100 : 0);
        for (int tick = 1; tick <= 500; tick++) {
            launchSome(sim);
            for (Entity entity : heavy) {
                sim.edit().set(entity, new Fireworks.Ballast(new long[] {tick}));
            }
            sim.tick();
            if (tick % ticksPerFrame == 0) view.update(0);
        }
        view.update(0);

        assertHeardAll(view, sim, sent);
    }

    @ParameterizedTest
    @CsvSource({"60, 0", "20, 0", "2, 0", "60, 0.2", "20, 0.2"})
    void soDoesAClientAtAnyRateOfUpdatesAndThroughLoss(int updatesPerSecond, double loss) throws IOException {
        Room room = open(Server.builder(Fireworks.builder()).updatesPerSecond(updatesPerSecond));
        View view = join(network.client());
        List<Object> sent = follow(room.simulation());
        network.loss = loss;
        network.latency = 30 * SimulatedNetwork.MILLI;
        network.jitter = (long) (loss * 100) * SimulatedNetwork.MILLI;
        play(room, view, 600, 1);

        assertHeardAll(view, room.simulation(), sent);
    }

    @Test
    void soDoesAClientThatWasAway() throws IOException {
        Room room = open(Server.builder(Fireworks.builder()));
        View view = join(network.client());
        List<Object> sent = follow(room.simulation());
        play(room, view, 50, 1);
        network.down = true;
        play(room, view, 60 * 12, 1);
        network.down = false;
        play(room, view, 60 * 15, 1);

        assertHeardAll(view, room.simulation(), sent);
    }

    @Test
    void soDoesALockstepPeerThatDrawsSeldom(@TempDir Path folder) throws IOException {
        Room room = open(Server.builder(Fireworks.builder()).lockstep(folder));
        View view = join(network.client().lockstep(Fireworks.builder(), folder));
        List<Object> sent = follow(room.simulation());
        play(room, view, 600, 5);

        assertHeardAll(view, room.simulation(), sent);
    }

    @Test
    void observersFindAnEntityThatHasTakenARecipientsIndex() throws IOException {
        Room room = open(Server.builder(Fireworks.builder()).updatesPerSecond(1));
        EntityLibrary edit = room.simulation().edit();
        Entity rocket = edit.spawn(new Rocket(1, End.DESTROYED_NEXT_TICK), new Fireworks.Fuse(10));
        View view = join(network.client());
        launched = ROCKETS;
        play(room, view, 15, 1);
        Entity parent = edit.spawn();
        edit.spawn(new ChildOf(parent));
        assertThat(notes.heard).isEmpty();
        play(room, view, 90, 1);

        assertThat(parent.index()).isEqualTo(rocket.index());
        assertThat(notes.heard).hasSize(1);
        assertThat(view.entities().children(parent)).hasSize(1);
    }

    @Test
    void aClientHearsWhatCameBeforeARestoreWithItsOwnRecipient() throws IOException {
        Room room = open(Server.builder(Fireworks.builder()).updatesPerSecond(1));
        Simulation sim = room.simulation();
        Snapshot empty = sim.snapshot();
        View view = join(network.client());
        network.pass(5 * SimulatedNetwork.FRAME);
        sim.submit(new Launch(1, 1, End.LOSES_ITS_FUSE));
        network.pass(3 * SimulatedNetwork.FRAME);
        sim.restore(empty);
        sim.edit().spawn(new Rocket(2, End.LOSES_ITS_FUSE), new Fireworks.Fuse(1000));
        launched = ROCKETS;
        play(room, view, 90, 1);

        assertThat(notes.heard.stream().map(Object::getClass)).containsExactly(Cheer.class, Burst.class);
        assertThat(notes.added).containsExactly(1, 2).inOrder();
        notes.faults.removeIf(fault -> fault.endsWith("came before its tick"));
    }

    @Test
    void whatCannotBeDeliveredIsCountedAndWhatIsHiddenIsNotSent() {
        Simulation sim = network.own(Fireworks.builder().build());
        View view = network.own(Fireworks.sky(notes).join(sim));
        Entity dead = sim.edit().spawn();
        sim.edit().destroy(dead);
        Entity noRocket = sim.edit().spawn();
        Entity hidden = sim.edit().spawn(new ChildOf(sim.edit().spawn(VisibleTo.of(2))));

        sim.submit(new Fireworks.Whisper(hidden, 0));
        sim.tick();
        view.update(0);
        assertThat(ViewMirror.of(view).received()).isEmpty();
        assertThat(view.droppedMessages()).isEqualTo(0);

        List.of(dead, noRocket, hidden).forEach(entity -> sim.submit(new Fireworks.Whisper(entity, 1)));
        sim.tick();
        view.update(0);
        assertThat(view.droppedMessages()).isEqualTo(3);

        Snapshot earlier = sim.snapshot();
        sim.submit(new Launch(1, 1, End.DESTROYED_NEXT_TICK));
        sim.tick();
        sim.restore(earlier);
        view.update(0);
        assertThat(view.droppedMessages()).isEqualTo(5);
        assertThat(notes.heard).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 20, 10})
    void snapIsADistanceForEachTick(int updatesPerSecond) throws IOException {
        Room room = open(Server.builder(Fireworks.builder()).updatesPerSecond(updatesPerSecond));
        Entity balloon = room.simulation().edit().spawn(new Fireworks.Height(0));
        View view = join(network.client());
        launched = ROCKETS;
        play(room, view, 200, 1);
        notes.drawn.clear();
        play(room, view, 60, 1);
        room.simulation().edit().set(balloon, new Fireworks.Height(10_000));
        play(room, view, 30, 1);

        List<Float> steps = IntStream.range(1, notes.drawn.size())
                .mapToObj(frame -> notes.drawn.get(frame) - notes.drawn.get(frame - 1))
                .toList();
        steps.subList(0, 59).forEach(step -> assertThat(step).isIn(Range.closed(0f, 2f)));
        assertThat(steps.subList(0, 59).stream().filter(step -> step == 0).count())
                .isLessThan(5);
        assertThat(steps.stream().filter(step -> step > 3)).hasSize(1);
    }

    private Room open(Server.Builder builder) throws IOException {
        return network.start(builder).open("main");
    }

    private View join(Client.Builder builder) throws IOException {
        return network.own(builder.join(Fireworks.sky(notes))).view();
    }

    /** What the simulation sends from now on. */
    private static List<Object> follow(Simulation sim) {
        List<Object> sent = new ArrayList<>();
        sim.profile(report -> {
            sent.addAll(report.sent(Cheer.class));
            sent.addAll(report.sent(Burst.class));
        });
        return sent;
    }

    private void launchSome(Simulation sim) {
        for (int count = dice.below(4); count > 0 && launched < ROCKETS; count--) {
            sim.submit(new Launch(++launched, 1 + dice.below(6), dice.pick(List.of(End.values()))));
        }
    }

    private void play(Room room, View view, int ticks, int ticksPerFrame) {
        for (int tick = 1; tick <= ticks; tick++) {
            launchSome(room.simulation());
            network.pass(SimulatedNetwork.FRAME);
            if (tick % ticksPerFrame == 0) view.update(ticksPerFrame / 60.0);
        }
    }

    private void assertHeardAll(View view, Simulation sim, List<Object> sent) {
        assertThat(sent).hasSize(2 * ROCKETS);
        assertThat(notes.heard).containsExactlyElementsIn(sent);
        assertThat(notes.heard.stream().map(ViewMessagesTest::tickOf).toList()).isInOrder();
        assertThat(notes.added).containsNoDuplicates();
        assertThat(view.droppedMessages()).isEqualTo(0);
        assertThat(notes.textures).containsExactlyElementsIn(sim.entities().with(Rocket.class));
    }

    private static long tickOf(Object message) {
        return message instanceof Burst burst ? burst.tick() : ((Cheer) message).tick();
    }
}
