package dev.mecs.sample.bench.compile;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.mecs.processor.MecsProcessor;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** MECS's processor, with a clock around all that it does: its rounds, and its checks of method bodies after them. */
final class TimedProcessor extends AbstractProcessor {
    private final Processor mecs = new MecsProcessor();
    private long nanos;

    long nanos() {
        return nanos;
    }

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        // javac calls listeners in order, so these two enclose any that the processor adds.
        JavacTask task = JavacTask.instance(environment);
        task.addTaskListener(onEachEvent(this::start));
        start();
        mecs.init(environment);
        stop();
        task.addTaskListener(onEachEvent(this::stop));
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // It claims what the processor does.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        start();
        boolean claimed = mecs.process(annotations, round);
        stop();
        return claimed;
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return mecs.getSupportedAnnotationTypes();
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return mecs.getSupportedSourceVersion();
    }

    private void start() {
        nanos -= System.nanoTime();
    }

    private void stop() {
        nanos += System.nanoTime();
    }

    private static TaskListener onEachEvent(Runnable action) {
        return new TaskListener() {
            @Override
            public void started(TaskEvent event) {
                action.run();
            }

            @Override
            public void finished(TaskEvent event) {
                action.run();
            }
        };
    }
}
