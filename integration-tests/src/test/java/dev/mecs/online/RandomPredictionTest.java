package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random games with random predicted sets, on a bad network. Most guesses are wrong, since players act on each other
 * and half of the methods stay on the server. Once input stops, every client has just what the server has.
 */
class RandomPredictionTest {
    private static final int TYPES = 5;
    private static final int GAMES = Integer.getInteger("mecs.games", 4);

    static LongStream seeds() {
        Long seed = Long.getLong("mecs.seed");
        return seed != null ? LongStream.of(seed) : LongStream.range(0, GAMES);
    }

    /**
     * Each system counts its component down to 0, and acts only until then, so the game comes to rest. In a
     * {@code foreseeable} game all is predicted, and each entity acts only on itself.
     */
    private static String source(Random random, boolean foreseeable) {
        StringBuilder body = new StringBuilder();
        for (int type = 0; type < TYPES; type++) {
            String mark = type == 0 || foreseeable
                    ? "@Predicted"
                    : pick(random, "", "", "@Predicted", "@Predicted(everyone = true)");
            body.append("@Component(toggled = %s) %s public record C%d(int n, Entity other) {}\n"
                    .formatted(random.nextBoolean(), mark, type));
            body.append("@Query @OrderBy interface Q%d { Entity entity(); @Previous C%dReader c(); }\n"
                    .formatted(type, type));
            int read = random.nextInt(TYPES);
            body.append("""
                    @EcsSystem(every = %d) %s
                    static void s%d(Entity self, C%dWriter c, @Previous %s C%dReader read,
                            EntityQuery<Q%d> all, Commands commands) {
                        if (c.n() <= 0) return;
                        c.n(c.n() - 1 - (read == null ? 0 : read.n() & 1));
                        %s
                        if (c.n() %% 7 == 3) { %s }
                    }
                    """.formatted(
                            1 + random.nextInt(2),
                            type == 0 || foreseeable ? "" : pick(random, "", "@ServerOnly", "@Predicted"),
                            type,
                            type,
                            pick(random, "@Maybe", "@FromParent"),
                            read,
                            random.nextInt(TYPES),
                            foreseeable ? "" : "for (var each : all) c.other(each.entity());",
                            deed(random, foreseeable, "commands", "c.n() / 3", "c.other()")));
        }
        for (String message : List.of("Act", "Poke")) {
            body.append(("@Interpreter %s static void on%s(%s message, EntityLibrary library, Commands commands)"
                            + " { Entity self = message.self();")
                    .formatted(
                            foreseeable ? "@Predicted" : pick(random, "", "@Predicted", "@Predicted"),
                            message,
                            message));
            for (int choice = 0; choice < 6; choice++) {
                body.append("if (message.n() %% 6 == %d) { %s }\n"
                        .formatted(
                                choice,
                                deed(
                                        random,
                                        foreseeable,
                                        pick(random, "commands", "library"),
                                        "message.n() / 2",
                                        "message.other()")));
            }
            body.append("}\n");
        }
        return """
                package dice;
                import dev.mecs.annotations.*;
                import dev.mecs.runtime.*;
                @EcsGame
                @SuppressWarnings("MECS014")
                public final class Game {
                    @Message(input = true) public record Act(@Recipient Entity self, int n, Entity other) {}
                    @Message public record Poke(@Recipient Entity self, int n, Entity other) {}
                    @Component public record Hero() {}
                    @Interpreter static void join(PlayerJoined joined, EntityLibrary library) {
                        library.spawn(new Hero(), new Owner(joined.player()), new C0(0, Entity.NONE));
                    }
                    %s
                }
                """.formatted(body);
    }

    /** What it passes on is smaller than what caused it. */
    private static String deed(Random random, boolean foreseeable, String via, String less, String other) {
        String value = "new C%d(%s, self)".formatted(random.nextInt(TYPES), less);
        String target = foreseeable ? "self" : pick(random, "self", other);
        // A guess has another handle than the server's entity. Only in a spawn is the other entity not its holder.
        String doomed =
                foreseeable ? "!%s.isNone() && !%s.equals(self)".formatted(other, other) : target + ".index() % 3 == 2";
        return pick(
                random,
                "%s.set(%s, %s);".formatted(via, target, value),
                "%s.setFor(%s, %s, 9);".formatted(via, target, value),
                "%s.remove(%s, C%d.class);".formatted(via, target, random.nextInt(TYPES)),
                "%s.spawn(%s);".formatted(via, value),
                "commands.spawn(%s, new ChildOf(%s));".formatted(value, target),
                "if (%s) %s.destroy(%s);".formatted(doomed, via, target),
                "if (%s > 0) commands.loopback(new Poke(%s, %s, self), %d);"
                        .formatted(less, target, less, 1 + random.nextInt(12)));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void onceInputStopsEveryClientEqualsTheServer(long seed) throws Exception {
        Random random = new Random(seed);
        Dice dice = new Dice(source(random, false));
        try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
            network.latency = random.nextInt(120) * SimulatedNetwork.MILLI;
            network.jitter = 30 * SimulatedNetwork.MILLI;
            network.loss = 0.05;
            Room room = dice.serve(network, random);
            List<Client> clients = List.of(dice.join(network), dice.join(network));
            for (int frame = 0; frame < 800; frame++) {
                network.pass(SimulatedNetwork.FRAME);
                for (Client client : clients) {
                    View view = client.view();
                    List<Entity> all = view.entities().with();
                    for (Entity owned : frame < 400 && random.nextInt(8) == 0
                            ? view.entities().with(Owner.class)
                            : List.<Entity>of()) {
                        view.send(dice.act.newInstance(owned, random.nextInt(30), all.get(random.nextInt(all.size()))));
                    }
                    view.update(1.0 / 60);
                }
            }
            for (Client client : clients) {
                assertThat(client.prediction().lastFailure()).isEmpty();
                assertThat(client.prediction().ticksAhead()).isGreaterThan(0);
                assertWithMessage("-Dmecs.seed=%s", seed)
                        .that(dice.contents(client.view().entities()))
                        .isEqualTo(dice.contents(room.simulation().entities()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPlayerAloneInAForeseeableGameIsNeverCorrected(long seed) throws Exception {
        Random random = new Random(seed);
        Dice dice = new Dice(source(random, true));
        try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
            network.latency = random.nextInt(150) * SimulatedNetwork.MILLI;
            dice.serve(network, random);
            Client client = dice.join(network);
            View view = client.view();
            for (int frame = 0; frame < 600; frame++) {
                network.pass(SimulatedNetwork.FRAME);
                if (frame > 120 && random.nextInt(8) == 0) {
                    Entity hero = view.entities().with(Owner.class).get(0);
                    view.send(dice.act.newInstance(hero, random.nextInt(30), hero));
                }
                view.update(1.0 / 60);
                assertWithMessage("-Dmecs.seed=%s", seed)
                        .that(client.prediction().lastCorrection().orElse(null))
                        .isNull();
            }
            assertThat(client.prediction().lastFailure()).isEmpty();
            assertThat(client.prediction().ticksAhead()).isGreaterThan(0);
        }
    }

    /** One of the random games, compiled. */
    private static final class Dice {
        final GameRegistry game;
        final Constructor<?> act;
        final List<Class<?>> types = new ArrayList<>(List.of(Owner.class, ChildOf.class));

        Dice(String source) throws Exception {
            ClassLoader loader = Build.load(Build.compile(source));
            game = Build.registry(loader, "dice.Game");
            act = loader.loadClass("dice.Game$Act").getConstructors()[0];
            for (int type = 0; type < TYPES; type++) types.add(loader.loadClass("dice.Game$C" + type));
        }

        Room serve(SimulatedNetwork network, Random random) throws IOException {
            return network.start(
                            Server.builder(Simulation.builder(game)).updatesPerSecond(random.nextBoolean() ? 20 : 60))
                    .open("main");
        }

        Client join(SimulatedNetwork network) throws IOException {
            return network.own(
                    network.client().predict(Simulation.builder(game)).join(View.builder(ViewMirror.plainView(game))));
        }

        Map<Entity, List<Object>> contents(Entities entities) {
            return entities.with().stream()
                    .collect(Collectors.toMap(
                            entity -> entity,
                            entity -> types.stream()
                                    .<Object>flatMap(type -> entities.find(entity, type).stream())
                                    .toList()));
        }
    }
}
