package dev.mecs.inspector;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.diagnostics.inspector.Inspector;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.testing.Fuzzer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whatever the page's form holds, the inspector answers with a result or a refusal, and the game can still be saved.
 */
public final class RequestFuzzer extends Fuzzer implements AutoCloseable {
    private static final List<String> ROUTES =
            List.of("state", "find", "focus", "clock", "set", "add", "remove", "spawn", "destroy", "submit", "undo");
    private static RequestFuzzer shared;

    private final Simulation sim = Simulation.builder(FarmRegistry.get()).build();
    private final Inspector inspector = Inspector.attach(Runner.of(sim));
    private final Snapshot start;

    RequestFuzzer() {
        Entity cow = sim.edit().spawn(Farm.animal("cow"), new Farm.Position(0, 0));
        sim.edit().spawn(new ChildOf(cow), new Farm.Velocity(1));
        start = sim.snapshot();
    }

    public static void main(String[] args) throws Exception {
        try (RequestFuzzer fuzzer = new RequestFuzzer()) {
            fuzzer.writeSeeds(args[0]);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        if (shared == null) shared = new RequestFuzzer();
        shared.feed(input);
    }

    @Override
    protected List<byte[]> seeds() {
        return Stream.of(
                        "0entity=0v1&parent=&offset=0&with=Position&without=Fence",
                        "1text=1v1",
                        "2entity=0v1",
                        "3action=speed&speed=0.5",
                        "4entity=0v1&type=Animal&Animal/name=%C3%A9&Animal/mood=CROSS"
                                + "&Animal/friend=1v1&Animal/tame=true",
                        "5entity=1v1&type=Position&Position/x=1e3",
                        "6entity=1v1&type=ChildOf",
                        "7type=Animal&Animal/path=1&Animal/path/0/row=2&Animal/mark=b&type=Fence",
                        "8entity=0v1",
                        "9player=0&type=Push&Push/entity=0v1&Push/x=2")
                .map(seed -> seed.getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    /** The first byte chooses the route. */
    @Override
    protected boolean feed(byte[] input) throws Exception {
        if (input.length == 0) return false;
        String route = ROUTES.get(Math.floorMod(input[0] - '0', ROUTES.size()));
        var answer = new Visitor(inspector.url()).post(route, Arrays.copyOfRange(input, 1, input.length));
        assertWithMessage(answer.body()).that(answer.statusCode()).isLessThan(500);
        sim.betweenTicks(() -> {
            sim.restore(SnapshotEditor.of(sim.snapshot()).toSnapshot());
            sim.restore(start);
        });
        return answer.statusCode() == 200;
    }

    @Override
    public void close() {
        inspector.close();
        sim.close();
    }
}
