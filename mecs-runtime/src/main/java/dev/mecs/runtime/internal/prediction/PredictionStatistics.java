package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.Prediction;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Implements {@link Prediction}. Only the view's thread changes it. */
public final class PredictionStatistics implements Prediction {
    private volatile int ticksAhead;
    private volatile long corrections;
    private volatile long lateInputs;
    private volatile @Nullable Correction lastCorrection;
    private volatile @Nullable String fallback;
    private volatile @Nullable RuntimeException lastFailure;

    /** Starts with a reason why nothing is predicted. */
    public PredictionStatistics(String fallback) {
        this.fallback = fallback;
    }

    void predicting(int ticks) {
        ticksAhead = ticks;
        fallback = null;
    }

    void fellBack(String reason) {
        ticksAhead = 0;
        fallback = reason;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    void corrected(Correction correction) {
        lastCorrection = correction;
        corrections++;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    void addLateInputs(long count) {
        lateInputs += count;
    }

    void failed(RuntimeException failure) {
        lastFailure = failure;
    }

    @Override
    public int ticksAhead() {
        return ticksAhead;
    }

    @Override
    public long corrections() {
        return corrections;
    }

    @Override
    public Optional<Correction> lastCorrection() {
        return Optional.ofNullable(lastCorrection);
    }

    @Override
    public long lateInputs() {
        return lateInputs;
    }

    @Override
    public Optional<String> fallback() {
        return Optional.ofNullable(fallback);
    }

    @Override
    public Optional<RuntimeException> lastFailure() {
        return Optional.ofNullable(lastFailure);
    }

    @Override
    public String toString() {
        return fallback()
                        .map(reason -> "Not predicting. " + reason)
                        .orElse("Predicting " + ticksAhead + " ticks ahead.")
                + " Late inputs: " + lateInputs + ". Corrections: " + corrections + "."
                + lastCorrection().map(last -> " The last: " + last + ".").orElse("");
    }
}
