package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.concurrent.WorkerGroup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps stage by stage, splitting a stage into jobs if it is worth a thread's waking up. Timing decides only
 * who runs a job: emissions are joined, and a failure is picked, in the order that one thread would have had.
 */
final class ParallelRunner implements Runnable {
    private static final long WORTH_SHARING_NANOS = 100_000;
    private static final long SHORTEST_JOB_NANOS = 20_000;
    private static final int JOBS_PER_THREAD = 16;
    /** Reading the clock costs as much as a small step, so those are timed once in this many runs. */
    private static final int TIMING_PERIOD = 16;

    private static final class Slot {
        final SystemStep step;
        final int order;
        final CommandBuffer commandBuffer = new CommandBuffer();
        int parts;
        int runs;
        double nanosPerCall;

        Slot(SystemStep step, int order) {
            this.step = step;
            this.order = order;
        }

        double estimate() {
            return nanosPerCall * step.plannedRuns();
        }

        // A pause makes a run look slower, never faster, so a lower figure is believed at once.
        void took(long nanos) {
            double measured = (double) nanos / step.plannedRuns();
            nanosPerCall = nanosPerCall == 0 ? measured : Math.min(measured, (nanosPerCall + measured) / 2);
        }
    }

    private static final class Job {
        final CommandBuffer commandBuffer = new CommandBuffer();
        int slot;
        int fromPart;
        int toPart;
        long nanos;

        @Nullable
        Throwable failure;
    }

    private final Schedule schedule;
    private final List<Slot> slots = new ArrayList<>();
    private final Slot[][] stages;
    private final List<Job> jobs = new ArrayList<>();
    private final WorkerGroup workers;
    private int jobCount;
    private int failedOrder = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    ParallelRunner(Schedule schedule, List<SystemStep> steps) {
        this.schedule = schedule;
        int[] stageOf = Stages.of(steps);
        List<List<Slot>> grouped = new ArrayList<>();
        for (int order = 0; order < stageOf.length; order++) {
            slots.add(new Slot(steps.get(order), order));
            if (stageOf[order] == grouped.size()) {
                grouped.add(new ArrayList<>());
            }
            grouped.get(stageOf[order]).add(slots.get(order));
        }
        stages = grouped.stream().map(stage -> stage.toArray(new Slot[0])).toArray(Slot[][]::new);
        workers = new WorkerGroup(schedule.settings.threads(), schedule.settings.pool(), this::runJob);
    }

    @Override
    public void run() {
        for (Slot[] stage : stages) {
            runStage(stage);
        }
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw (RuntimeException) failure;
        }
        for (int i = 0; i < slots.size(); i++) {
            slots.get(i).commandBuffer.moveTo(schedule.world.commandBuffer());
        }
    }

    // After a failure, the steps before it still run: one thread would have met their failures first.
    private void runStage(Slot[] stage) {
        double estimate = 0;
        for (Slot slot : stage) {
            slot.parts = slot.order < failedOrder ? slot.step.plan() : 0;
            estimate += slot.parts > 0 ? slot.estimate() : 0;
        }
        boolean share = estimate >= WORTH_SHARING_NANOS || schedule.settings.splitAllWork();
        if (share) {
            share(stage, estimate);
        }
        for (Slot slot : stage) {
            if (slot.parts > 0 && slot.order < failedOrder && (share || runHere(slot))) {
                slot.step.finish();
            }
        }
    }

    private boolean runHere(Slot slot) {
        boolean timed = slot.runs++ % TIMING_PERIOD == 0;
        long start = timed ? System.nanoTime() : 0;
        try {
            runParts(slot, 0, slot.commandBuffer, 0, slot.parts);
        } catch (TickException e) {
            fail(slot, e);
            return false;
        }
        if (timed) {
            slot.took(System.nanoTime() - start);
        }
        return true;
    }

    private void share(Slot[] stage, double estimate) {
        double jobNanos = Math.max(SHORTEST_JOB_NANOS, estimate / (schedule.settings.threads() * JOBS_PER_THREAD));
        jobCount = 0;
        for (Slot slot : stage) {
            long wanted = schedule.settings.splitAllWork() ? slot.parts : 1 + (long) (slot.estimate() / jobNanos);
            long pieces = Math.min(slot.parts, wanted);
            for (long piece = 0; piece < pieces; piece++) {
                addJob(slot, (int) (slot.parts * piece / pieces), (int) (slot.parts * (piece + 1) / pieces));
            }
        }
        workers.run(jobCount);
        long nanos = 0;
        for (int i = 0; i < jobCount; i++) {
            Job job = jobs.get(i);
            Slot slot = slots.get(job.slot);
            if (job.failure != null) {
                fail(slot, job.failure);
            }
            job.commandBuffer.moveTo(slot.commandBuffer);
            nanos += job.nanos;
            if (job.toPart == slot.parts) {
                slot.took(nanos);
                nanos = 0;
            }
        }
    }

    private void addJob(Slot slot, int fromPart, int toPart) {
        if (jobCount == jobs.size()) {
            jobs.add(new Job());
        }
        Job job = jobs.get(jobCount++);
        job.slot = slot.order;
        job.fromPart = fromPart;
        job.toPart = toPart;
        job.failure = null;
    }

    private void runJob(int number, int lane) {
        Job job = jobs.get(number);
        long start = System.nanoTime();
        try {
            runParts(slots.get(job.slot), lane, job.commandBuffer, job.fromPart, job.toPart);
        } catch (RuntimeException | Error e) {
            job.failure = e;
        }
        job.nanos = System.nanoTime() - start;
    }

    private static void runParts(Slot slot, int lane, CommandBuffer commandBuffer, int fromPart, int toPart) {
        Invocation invocation = slot.step.invocation(lane);
        invocation.emitTo(commandBuffer);
        slot.step.execute(invocation, fromPart, toPart);
    }

    private void fail(Slot slot, Throwable cause) {
        if (slot.order < failedOrder) {
            failedOrder = slot.order;
            failure = cause;
        }
    }
}
