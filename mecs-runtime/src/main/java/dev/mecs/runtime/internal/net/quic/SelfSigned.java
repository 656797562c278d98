package dev.mecs.runtime.internal.net.quic;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * Creates a self-signed certificate, which clients can only pin. The JDK has no public API for that, and the libraries
 * that have one are many times the size of MECS, so this writes the few fields of X.509 version 1 in DER.
 */
public final class SelfSigned {
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int UTF8_STRING = 0x0C;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final int SET = 0x31;
    private static final String ECDSA_WITH_SHA256 = "06082a8648ce3d040302";
    private static final String COMMON_NAME = "0603550403";

    private SelfSigned() {}

    public static ServerIdentity create() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            byte[] algorithm = der(SEQUENCE, HexFormat.of().parseHex(ECDSA_WITH_SHA256));
            byte[] name = der(
                    SEQUENCE,
                    der(
                            SET,
                            der(
                                    SEQUENCE,
                                    HexFormat.of().parseHex(COMMON_NAME),
                                    text(UTF8_STRING, "MECS development"))));
            // The second date is RFC 5280's for a certificate that never expires.
            byte[] validity = der(SEQUENCE, text(UTC_TIME, "200101000000Z"), text(GENERALIZED_TIME, "99991231235959Z"));
            byte[] signed = der(
                    SEQUENCE,
                    der(INTEGER, new byte[] {1}),
                    algorithm,
                    name,
                    validity,
                    name,
                    keys.getPublic().getEncoded());
            Signature signature = Signature.getInstance("SHA256withECDSA");
            signature.initSign(keys.getPrivate());
            signature.update(signed);
            byte[] certificate = der(SEQUENCE, signed, algorithm, der(BIT_STRING, new byte[1], signature.sign()));
            return new ServerIdentity(keys.getPrivate(), List.of(Pem.certificate(certificate)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(
                    "This JDK cannot make an elliptic-curve key. Give the server a certificate.", e);
        }
    }

    private static byte[] text(int tag, String text) {
        return der(tag, text.getBytes(StandardCharsets.UTF_8));
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        int lengthBytes = length < 0x80 ? 0 : length <= 0xFF ? 1 : 2;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        out.write(lengthBytes == 0 ? length : 0x80 | lengthBytes);
        for (int left = lengthBytes; left > 0; left--) {
            out.write(length >>> (Byte.SIZE * (left - 1)));
        }
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
