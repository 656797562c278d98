package dev.mecs.runtime.bytes;

import net.openhft.chronicle.bytes.BytesIn;

/**
 * Copies from Chronicle Bytes without crossing a page. A mapped file is mapped in chunks of whole pages, and
 * Chronicle's bulk read would run past the end of one, into memory that is not the file's.
 */
final class PagedRead {
    private static final int SMALLEST_PAGE = 4096;

    private PagedRead() {}

    /** Takes that many bytes, which the caller knows to be there. */
    static void read(BytesIn<?> in, byte[] into, int from, int length) {
        int done = 0;
        while (done < length) {
            int count = Math.min(length - done, SMALLEST_PAGE - (int) (in.readPosition() & (SMALLEST_PAGE - 1)));
            in.read(into, from + done, count);
            done += count;
        }
    }
}
