package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.states.Duel;
import dev.mecs.behaviour.states.DuelRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatesOnlineTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void inputInTheWrongStateIsCountedAndCostsThePlayerNothing(boolean lockstep, @TempDir Path folder)
            throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Server.Builder builder = Server.builder(Simulation.builder(DuelRegistry.get()));
            Client.Builder joining = network.client();
            if (lockstep) {
                builder.lockstep(folder);
                joining.lockstep(Simulation.builder(DuelRegistry.get()), folder);
            }
            Server server = network.start(builder);
            View view = network.own(joining.join(View.builder(ViewMirror.plainView(DuelRegistry.get()))))
                    .view();
            for (int frame = 0; frame < 120; frame++) {
                if (frame % 30 == 0) view.send(new Duel.Start());
                network.frames(1);
                view.update(1 / 60.0);
            }

            Duel.Match match = view.entities().singleton(Duel.Match.class);
            assertThat(match.phase()).isEqualTo(Duel.Phase.PLAYING);
            assertThat(match.ticksLeft()).isLessThan(-60);
            assertThat(view.disconnected()).isEmpty();
            assertThat(server.stats().dropped(Drop.WRONG_STATE)).isEqualTo(3);
            assertThat(server.stats().dropped(Drop.FILTERED)).isEqualTo(0);
        }
    }
}
