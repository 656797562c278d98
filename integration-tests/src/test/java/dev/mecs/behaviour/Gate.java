package dev.mecs.behaviour;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds a thread at one point until a test lets it go on. The time limits only end a test that would hang. */
public final class Gate {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    public void pass() {
        reached.countDown();
        await(opened);
    }

    public void awaitArrival() {
        await(reached);
    }

    public void open() {
        opened.countDown();
    }

    public static void await(CountDownLatch latch) {
        try {
            assertWithMessage("the other thread arrived")
                    .that(latch.await(2, TimeUnit.MINUTES))
                    .isTrue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }
}
