package dev.mecs.sample.bench.suite.peers;

import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.collection.MutableEntityBag;

/** A system whose loop is written out, as Kotlin inlines {@code family.forEach}: no virtual call for each entity. */
public final class FleksLoop {
    /** The loop over a family's entities. */
    public interface Body {
        void run(Entity[] entities, int size);
    }

    private final Family family;
    private final Body body;

    FleksLoop(Family family, Body body) {
        this.family = family;
        this.body = body;
    }

    void run() {
        MutableEntityBag entities = family.getMutableEntities();
        family.getEntityService().setDelayRemoval(true);
        family.setIterating(true);
        body.run(entities.getValues(), entities.getSize());
        family.setIterating(false);
        family.getEntityService().cleanupDelays();
    }
}
