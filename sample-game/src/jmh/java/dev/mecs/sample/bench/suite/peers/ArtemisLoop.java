package dev.mecs.sample.bench.suite.peers;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.utils.IntBag;
import java.util.List;

/** A system whose loop is written out over the raw ids, as Artemis-odb's bytecode weaver would leave it. */
public abstract class ArtemisLoop extends BaseEntitySystem {
    protected ArtemisLoop(List<Class<? extends Component>> types) {
        super(Aspect.all(types));
    }

    protected abstract void run(int[] ids, int size);

    @Override
    protected final void processSystem() {
        IntBag active = subscription.getEntities();
        run(active.getData(), active.size());
    }
}
