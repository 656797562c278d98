package dev.mecs.behaviour.views;

import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A simulation of {@link Field} and its views, which are closed after each test. */
abstract class Views {
    final Simulation sim = Simulation.builder(FieldRegistry.get()).build();
    final Log log = new Log();
    final List<View> opened = new ArrayList<>();
    Field.Script script = (commands, frame) -> {};

    View.Builder screen() {
        return View.builder(ScreenRegistry.get())
                .resource(Log.class, log)
                .resource(Field.Script.class, (commands, frame) -> script.run(commands, frame));
    }

    View join() {
        return keep(screen().join(sim));
    }

    View keep(View view) {
        opened.add(view);
        return view;
    }

    Entity mover(float speed) {
        return sim.edit().spawn(new Field.Position(0, 0), new Field.Velocity(speed));
    }

    @AfterEach
    void closeAll() {
        opened.forEach(View::close);
        sim.close();
    }
}
