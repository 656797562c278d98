package dev.mecs.online;

import dev.mecs.online.mine.Mine;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** A client of the mine, with what its view has been shown. */
final class Miner implements AutoCloseable {
    final Mine.Log log = new Mine.Log();
    final Client client;
    final View view;

    Miner(Client.Builder builder) throws IOException {
        client = builder.join(Mine.view(log));
        view = client.view();
    }

    /** Joins under an account, which is empty for a guest. */
    static Miner join(SimulatedNetwork network, String account) throws IOException {
        return network.own(new Miner(network.client().credentials(account)));
    }

    /** Joins, and digs up that much gold. */
    static Miner join(SimulatedNetwork network, String account, int gold) throws IOException {
        Miner miner = join(network, account);
        miner.view.send(new Mine.Dig(gold));
        play(network, 10, miner);
        return miner;
    }

    static void play(SimulatedNetwork network, int frames, Miner... miners) {
        for (int i = 0; i < frames; i++) {
            network.frames(1);
            Arrays.stream(miners).forEach(Miner::frame);
        }
    }

    void frame() {
        view.update(1.0 / 60);
    }

    /** The heroes whose gold this player can see. */
    List<Mine.Hero> heroes() {
        return view.entities().with(Mine.Hero.class).stream()
                .map(entity -> view.entities().get(entity, Mine.Hero.class))
                .toList();
    }

    List<Long> gold() {
        return heroes().stream().map(Mine.Hero::gold).toList();
    }

    String reason() {
        return view.disconnected().orElse("");
    }

    @Override
    public void close() {
        client.close();
    }
}
