package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Makes a client prove its address before the server keeps anything for it. A token is a time, a signature of that
 * time, the address and the connection's id, and then that id, which QUIC reads from its end.
 */
final class RetryTokens implements QuicTokenHandler {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int SIGNATURE_SIZE = 32;
    private static final int ID_START = Long.BYTES + SIGNATURE_SIZE;
    private static final int MAX_ID_SIZE = 20;
    private static final long VALID_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final Mac mac;
    private final ServerTransport.Acceptor acceptor;
    private final long origin = System.nanoTime();

    RetryTokens(ServerTransport.Acceptor acceptor) {
        this.acceptor = acceptor;

        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(KeyGenerator.getInstance(ALGORITHM).generateKey());
        } catch (GeneralSecurityException everyJdkHasIt) {
            throw new IllegalStateException(everyJdkHasIt);
        }
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress address) {
        long time = System.nanoTime() - origin;
        byte[] id = ByteBufUtil.getBytes(connectionId);
        out.writeLong(time).writeBytes(sign(time, address, id)).writeBytes(id);
        return true;
    }

    @Override
    public int validateToken(ByteBuf token, InetSocketAddress address) {
        byte[] bytes = ByteBufUtil.getBytes(token);
        if (bytes.length < ID_START || bytes.length > maxTokenLength()) {
            return -1;
        }
        long time = ByteBuffer.wrap(bytes).getLong();
        byte[] expected = sign(time, address, Arrays.copyOfRange(bytes, ID_START, bytes.length));
        boolean valid = MessageDigest.isEqual(expected, Arrays.copyOfRange(bytes, Long.BYTES, ID_START))
                && System.nanoTime() - origin - time < VALID_NANOS;
        return valid && acceptor.canAccept(address.getAddress()) ? ID_START : -1;
    }

    private byte[] sign(long time, InetSocketAddress address, byte[] id) {
        mac.update(ByteBuffer.allocate(Long.BYTES + 2 * Integer.BYTES)
                .putLong(time)
                .putInt(address.getPort())
                .putInt(id.length)
                .flip());
        mac.update(address.getAddress().getAddress());
        return mac.doFinal(id);
    }

    @Override
    public int maxTokenLength() {
        return ID_START + MAX_ID_SIZE;
    }
}
