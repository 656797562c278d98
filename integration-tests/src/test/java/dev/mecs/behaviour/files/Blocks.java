package dev.mecs.behaviour.files;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** A file as its header and blocks, read by docs/formats.md alone. */
public record Blocks(ByteBuffer header, List<Block> blocks) {
    static final int HEADER_SIZE = 12;
    static final int OVERHEAD = 9;
    static final int DATA = 4;
    static final int TICK = 6;

    @SuppressWarnings("ArrayRecordComponent")
    record Block(int kind, byte[] payload) {}

    static Blocks of(byte[] file) {
        ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).position(HEADER_SIZE);
        List<Block> blocks = new ArrayList<>();
        while (in.hasRemaining()) {
            Block block = new Block(in.get(), new byte[in.getInt()]);
            in.get(block.payload()).getInt();
            blocks.add(block);
        }
        return new Blocks(ByteBuffer.wrap(file, 0, HEADER_SIZE), blocks);
    }

    /** The file, with every length and CRC made right. */
    byte[] toBytes() {
        int size = blocks.stream()
                .mapToInt(block -> block.payload().length + OVERHEAD)
                .sum();
        ByteBuffer out = ByteBuffer.allocate(HEADER_SIZE + size)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(header.duplicate());
        for (Block block : blocks) {
            int start = out.position();
            out.put((byte) block.kind()).putInt(block.payload().length).put(block.payload());
            out.putInt(crc(out, start, out.position() - start));
        }
        return out.array();
    }

    /** Any bytes, with the CRC made right for as many blocks as they hold. */
    public static byte[] withRightCrcs(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file.clone()).order(ByteOrder.LITTLE_ENDIAN);
        int start = HEADER_SIZE;
        while (start + OVERHEAD <= file.length
                && Integer.toUnsignedLong(bytes.getInt(start + 1)) <= file.length - start - OVERHEAD) {
            int length = bytes.getInt(start + 1) + OVERHEAD - Integer.BYTES;
            bytes.putInt(start + length, crc(bytes, start, length));
            start += length + Integer.BYTES;
        }
        return bytes.array();
    }

    private static int crc(ByteBuffer bytes, int start, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.array(), start, length);
        return (int) crc.getValue();
    }
}
