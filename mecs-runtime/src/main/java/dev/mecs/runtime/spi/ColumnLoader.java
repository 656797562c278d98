package dev.mecs.runtime.spi;

/** What a {@link StagedAccessor} turns to for a column that is not staged. */
public interface ColumnLoader {
    /** Makes every column readable and writable, or throws if the accessor has expired. */
    void loadAll(StagedAccessor accessor);
}
