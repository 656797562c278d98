package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import java.io.IOException;
import java.util.stream.IntStream;

/** A client of the bazaar, with what its view has been shown. */
final class Guest implements AutoCloseable {
    final Bazaar.Diary diary = new Bazaar.Diary();
    final Client client;
    final View view;
    int calls;

    private Guest(Client.Builder builder, boolean watching) throws IOException {
        client = watching ? builder.watch(Bazaar.window(diary)) : builder.join(Bazaar.window(diary));
        view = client.view();
    }

    static Guest join(Client.Builder builder) throws IOException {
        return new Guest(builder, false);
    }

    static Guest watch(Client.Builder builder) throws IOException {
        return new Guest(builder, true);
    }

    void call() {
        view.send(new Bazaar.Call(++calls));
    }

    void frame() {
        view.update(1.0 / 60);
    }

    boolean isAnswered() {
        return diary.echoes.size() >= calls;
    }

    String reason() {
        return view.disconnected().orElse("");
    }

    /** Each call has reached the game, and its echo this view, once and in order. */
    void checkCalls() {
        assertThat(diary.echoes)
                .isEqualTo(IntStream.rangeClosed(1, calls).boxed().toList());
        assertThat(diary.echoesAheadOfState).isEqualTo(0);
    }

    void checkSees(Room room) {
        assertThat(Sight.of(view)).isEqualTo(Sight.of(room.simulation(), view.player()));
    }

    @Override
    public void close() {
        client.close();
    }
}
