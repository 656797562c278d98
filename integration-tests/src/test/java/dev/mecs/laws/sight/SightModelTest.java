package dev.mecs.laws.sight;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.laws.Dice;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Views in a game with sight and precisions have just what a plain model says, and the game never notices them. */
class SightModelTest {
    private record Watcher(View view, Moor.Diary diary, PlayerModel model) {
        void catchUp() {
            view.update(1000);
            model.check(view, diary);
            model.checkMessages(diary);
        }
    }

    private final List<Watcher> watchers = new ArrayList<>();

    @AfterEach
    void close() {
        watchers.forEach(watcher -> watcher.view.close());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aViewHasWhatIsInItsSightRounded(long seed) {
        Dice dice = new Dice(seed);
        try (Simulation sim = Simulation.builder(MoorRegistry.get()).seed(seed).build();
                Simulation unwatched =
                        Simulation.builder(MoorRegistry.get()).seed(seed).build()) {
            Snapshot saved = sim.snapshot();
            List<Integer> players = new ArrayList<>(List.of(1, 2, 0, PlayerModel.ALL_SEEING, 3));
            for (int move = 0; move < 200; move++) {
                if (move % 25 == 0 && !players.isEmpty()) join(sim, players.remove(0));
                if (move == 10 || dice.oneIn(100)) {
                    // A local view does not hear what it has left unread before a restore.
                    watchers.forEach(Watcher::catchUp);
                    sim.restore(saved);
                    unwatched.restore(saved);
                    watchers.forEach(watcher -> watcher.model.restored());
                } else if (dice.oneIn(30)) {
                    saved = sim.snapshot();
                }
                sim.tick();
                unwatched.tick();
                assertThat(sim.checksum()).isEqualTo(unwatched.checksum());
                for (Watcher watcher : watchers) {
                    watcher.model.ticked(Float.POSITIVE_INFINITY);
                    if (dice.oneIn(3)) watcher.catchUp();
                }
            }
            watchers.forEach(Watcher::catchUp);
            watchers.get(0).model.checkEventful();
        }
    }

    private void join(Simulation sim, int player) {
        PlayerModel model = new PlayerModel(sim, player);
        Moor.Diary diary = new Moor.Diary();
        View.Builder builder = PlayerModel.view(diary);
        View view = player > 0 ? builder.join(sim, player) : player == 0 ? builder.watch(sim) : builder.watchAll(sim);
        watchers.add(new Watcher(view, diary, model));
    }
}
