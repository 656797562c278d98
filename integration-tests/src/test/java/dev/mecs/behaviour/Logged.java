package dev.mecs.behaviour;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects what MECS gives to {@link System.Logger}, until it is closed. */
public final class Logged extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger("dev.mecs");
    private final List<LogRecord> records = new CopyOnWriteArrayList<>();

    public Logged() {
        logger.addHandler(this);
        logger.setUseParentHandlers(false);
    }

    /** Each record's message, followed by its exception. */
    public List<String> lines() {
        return records.stream()
                .map(record -> record.getMessage() + (record.getThrown() == null ? "" : " " + record.getThrown()))
                .toList();
    }

    @Override
    public void publish(LogRecord record) {
        records.add(record);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.setUseParentHandlers(true);
        logger.removeHandler(this);
    }
}
