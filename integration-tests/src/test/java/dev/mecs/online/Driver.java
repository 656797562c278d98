package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.online.race.Race;
import dev.mecs.online.race.RaceView;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import java.io.IOException;
import java.util.List;
import java.util.Random;

/** A predicting player of the {@link Race}, with the hash that its inputs should add up to. */
final class Driver implements AutoCloseable {
    private static final List<Class<?>> COMPARED = List.of(
            Race.Pedal.class, Race.Boosted.class, Race.Reloading.class, Race.Shot.class, Race.Fuse.class, Owner.class);

    final RaceView.Log log = new RaceView.Log();
    final Client client;
    final View view;
    final Prediction prediction;
    final boolean isFaulty;
    long inputs;
    int inputCount;
    int drops;

    Driver(Client.Builder builder, Race.Rules rules) throws IOException {
        client = builder.predict(Race.builder(rules)).join(RaceView.builder(log));
        view = client.view();
        isFaulty = rules.faulty();
        prediction = client.prediction();
    }

    void frame() {
        view.update(1.0 / 60);
    }

    /** Its car, or none. */
    Entity car() {
        return view.entities().with(Race.Pedal.class).stream().findFirst().orElse(Entity.NONE);
    }

    Race.Spot spot() {
        return view.entities().get(car(), Race.Spot.class);
    }

    boolean isPredicting() {
        return prediction.fallback().isEmpty() && !car().isNone();
    }

    void steer(int x, int y, boolean fire) {
        Race.Steer steer = new Race.Steer(car(), x, y, fire);
        view.send(steer);
        inputs = Race.hash(inputs, steer);
        inputCount++;
    }

    /** Drops a shot whose serial number is negative, so that it differs from the tick of any that is fired. */
    void drop() {
        view.send(new Race.Drop(car(), - ++drops));
    }

    /** Perhaps steers, fires or boosts. */
    void play(Random random) {
        if (random.nextInt(6) == 0) steer(random.nextInt(3) - 1, random.nextInt(3) - 1, random.nextBoolean());
        if (random.nextInt(50) == 0) view.send(new Race.Boost(car()));
        if (random.nextInt(50) == 0) drop();
    }

    /** Checks, once all has come to rest, that the view has the server's entities and the exact position of its car. */
    void checkEquals(Room room) {
        assertThat(view.disconnected()).isEmpty();
        Entities world = room.simulation().entities();
        room.simulation().betweenTicks(() -> {
            assertThat(view.entities().with()).containsExactlyElementsIn(world.with());
            for (Class<?> type : COMPARED) {
                assertThat(view.entities().find(car(), type)).isEqualTo(world.find(car(), type));
            }
            assertThat(spot()).isEqualTo(world.get(car(), Race.Spot.class));
        });
    }

    @Override
    public void close() {
        client.close();
    }
}
