package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.concurrent.WorkerGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs the systems on several threads, one stage after another. A stage is split into jobs only if it takes long enough
 * to be worth waking a thread.
 *
 * <p>Timing decides only who runs a job. Commands are joined, and a failure is picked, in the order that one thread
 * would have had.
 */
final class ParallelRunner implements Runnable {
    private static final long WORTH_SHARING_NANOS = 100_000;
    private static final long SHORTEST_JOB_NANOS = 20_000;
    private static final int JOBS_PER_THREAD = 16;
    /** Reading the clock costs as much as a small step, so those are timed once in this many runs. */
    private static final int TIMING_PERIOD = 16;

    private static final class PlannedStep {
        final SystemStep step;
        final int order;
        final CommandBuffer commandBuffer = new CommandBuffer();
        int parts;
        int runs;
        double nanosPerCall;

        PlannedStep(SystemStep step, int order) {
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
        int planned;
        int fromPart;
        int toPart;
        long nanos;

        @Nullable
        Throwable failure;
    }

    private final Schedule schedule;
    private final List<PlannedStep> plannedSteps = new ArrayList<>();
    private final PlannedStep[][] stages;
    private final List<Job> jobs = new ArrayList<>();
    private final WorkerGroup workers;
    private int jobCount;
    private int failedOrder = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    ParallelRunner(Schedule schedule, List<SystemStep> steps) {
        this.schedule = schedule;
        int[] stageOf = Stages.of(steps);
        List<List<PlannedStep>> grouped = new ArrayList<>();
        for (int order = 0; order < stageOf.length; order++) {
            plannedSteps.add(new PlannedStep(steps.get(order), order));
            if (stageOf[order] == grouped.size()) {
                grouped.add(new ArrayList<>());
            }
            grouped.get(stageOf[order]).add(plannedSteps.get(order));
        }
        stages =
                grouped.stream().map(stage -> stage.toArray(new PlannedStep[0])).toArray(PlannedStep[][]::new);
        workers = new WorkerGroup(
                schedule.settings.threads(), Objects.requireNonNull(schedule.settings.pool()), this::runJob);
    }

    @Override
    public void run() {
        for (PlannedStep[] stage : stages) {
            runStage(stage);
        }
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw (RuntimeException) failure;
        }
        for (int i = 0; i < plannedSteps.size(); i++) {
            plannedSteps.get(i).commandBuffer.moveTo(schedule.world.commandBuffer());
        }
    }

    // After a failure, the steps before it still run: one thread would have met their failures first.
    private void runStage(PlannedStep[] stage) {
        double estimate = 0;
        for (PlannedStep planned : stage) {
            planned.parts = planned.order < failedOrder ? planned.step.plan() : 0;
            estimate += planned.parts > 0 ? planned.estimate() : 0;
        }
        boolean share = estimate >= WORTH_SHARING_NANOS || schedule.settings.splitAllWork();
        if (share) {
            share(stage, estimate);
        }
        for (PlannedStep planned : stage) {
            if (planned.parts > 0 && planned.order < failedOrder && (share || runHere(planned))) {
                planned.step.finish();
            }
        }
    }

    private boolean runHere(PlannedStep planned) {
        boolean timed = planned.runs++ % TIMING_PERIOD == 0;
        long start = timed ? System.nanoTime() : 0;
        try {
            runParts(planned, 0, planned.commandBuffer, 0, planned.parts);
        } catch (TickException e) {
            fail(planned, e);
            return false;
        }
        if (timed) {
            planned.took(System.nanoTime() - start);
        }
        return true;
    }

    private void share(PlannedStep[] stage, double estimate) {
        double jobNanos = Math.max(SHORTEST_JOB_NANOS, estimate / (schedule.settings.threads() * JOBS_PER_THREAD));
        jobCount = 0;
        for (PlannedStep planned : stage) {
            long wanted = schedule.settings.splitAllWork() ? planned.parts : 1 + (long) (planned.estimate() / jobNanos);
            long pieces = Math.min(planned.parts, wanted);
            for (long piece = 0; piece < pieces; piece++) {
                addJob(planned, (int) (planned.parts * piece / pieces), (int) (planned.parts * (piece + 1) / pieces));
            }
        }
        workers.run(jobCount);
        long nanos = 0;
        for (int i = 0; i < jobCount; i++) {
            Job job = jobs.get(i);
            PlannedStep planned = plannedSteps.get(job.planned);
            if (job.failure != null) {
                fail(planned, job.failure);
            }
            job.commandBuffer.moveTo(planned.commandBuffer);
            nanos += job.nanos;
            if (job.toPart == planned.parts) {
                planned.took(nanos);
                nanos = 0;
            }
        }
    }

    private void addJob(PlannedStep planned, int fromPart, int toPart) {
        if (jobCount == jobs.size()) {
            jobs.add(new Job());
        }
        Job job = jobs.get(jobCount++);
        job.planned = planned.order;
        job.fromPart = fromPart;
        job.toPart = toPart;
        job.failure = null;
    }

    private void runJob(int number, int worker) {
        Job job = jobs.get(number);
        long start = System.nanoTime();
        try {
            runParts(plannedSteps.get(job.planned), worker, job.commandBuffer, job.fromPart, job.toPart);
        } catch (RuntimeException | Error e) {
            job.failure = e;
        }
        job.nanos = System.nanoTime() - start;
    }

    private static void runParts(
            PlannedStep planned, int worker, CommandBuffer commandBuffer, int fromPart, int toPart) {
        Invocation invocation = planned.step.invocation(worker);
        invocation.emitTo(commandBuffer);
        planned.step.execute(invocation, fromPart, toPart);
    }

    private void fail(PlannedStep planned, Throwable cause) {
        if (planned.order < failedOrder) {
            failedOrder = planned.order;
            failure = cause;
        }
    }
}
