package dev.mecs.runtime.internal.storage;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EntityIndexTest {
    private final EntityIndex index = new EntityIndex(3, false);

    @Test
    void aSlotWhoseGenerationsRunOutIsRetired() {
        List<String> names = new ArrayList<>();
        List<Long> dead = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            long entity = index.handle(index.create(0));
            names.add(Entity.fromBits(entity).toString());
            dead.forEach(handle -> assertThat(index.locate(handle)).isLessThan(0));
            index.release(Entity.fromBits(entity).index());
            dead.add(entity);
        }

        assertThat(names)
                .containsExactly(
                        "Entity[0v1]",
                        "Entity[0v2]",
                        "Entity[0v3]",
                        "Entity[1v1]",
                        "Entity[1v2]",
                        "Entity[1v3]",
                        "Entity[2v1]")
                .inOrder();
        assertThat(index.size()).isEqualTo(0);
    }

    @Test
    void retiringASlotLosesNoOtherFreeSlot() {
        for (int generation = 1; generation < 3; generation++) {
            index.release(Entity.fromBits(index.handle(index.create(0))).index());
        }
        Entity worn = Entity.fromBits(index.handle(index.create(0)));
        Entity fresh = Entity.fromBits(index.handle(index.create(1)));
        index.release(fresh.index());
        index.release(worn.index());

        long reused = index.handle(index.create(7));
        assertThat(Entity.fromBits(reused).toString()).isEqualTo("Entity[1v2]");
        assertThat(index.locate(reused)).isEqualTo(7);
        assertThat(Entity.fromBits(index.handle(index.create(8))).toString()).isEqualTo("Entity[2v1]");
    }
}
