package dev.mecs.online;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;

/** A certificate and its keys, made in the test's own process, since keytool takes a second for each. */
record Issued(X509Certificate certificate, KeyPair keys) {
    static final String HOST = "game.test";

    /** Basic constraints that allow it to issue. */
    static final byte[] AUTHORITY = hex("300f0603551d130101ff040530030101ff");

    /** A key usage of only keyEncipherment. */
    static final byte[] ONLY_ENCIPHERS = hex("300e0603551d0f0101ff040403020520");

    static final byte[] SERVER =
            der(0x30, hex("0603551d11"), der(0x04, der(0x30, der(0x82, HOST.getBytes(StandardCharsets.US_ASCII)))));

    private static final byte[] ECDSA_WITH_SHA256 = hex("300a06082a8648ce3d040302");

    static KeyPair keys(String algorithm, int bits) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        return generator.generateKeyPair();
    }

    static Issued root(String name) throws GeneralSecurityException {
        KeyPair keys = keys("EC", 256);
        return sign(new X500Principal("CN=" + name), keys, name, keys, 2020, 2999, AUTHORITY);
    }

    Issued issue(String name, byte[] extension) throws GeneralSecurityException {
        return issue(name, keys("EC", 256), 2020, 2999, extension);
    }

    Issued issue(String name, KeyPair subject, int fromYear, int untilYear, byte[] extension)
            throws GeneralSecurityException {
        return sign(certificate.getSubjectX500Principal(), keys, name, subject, fromYear, untilYear, extension);
    }

    private static Issued sign(
            X500Principal issuer, KeyPair signer, String name, KeyPair subject, int from, int until, byte[] extension)
            throws GeneralSecurityException {
        byte[] signed = der(
                0x30,
                hex("a003020102" + "020101"),
                ECDSA_WITH_SHA256,
                issuer.getEncoded(),
                der(0x30, newYear(from), newYear(until)),
                new X500Principal("CN=" + name).getEncoded(),
                subject.getPublic().getEncoded(),
                der(0xA3, der(0x30, extension)));
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(signer.getPrivate());
        signature.update(signed);
        byte[] whole = der(0x30, signed, ECDSA_WITH_SHA256, der(0x03, new byte[1], signature.sign()));
        return new Issued(
                (X509Certificate)
                        CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(whole)),
                subject);
    }

    private static byte[] newYear(int year) {
        return der(0x18, (year + "0101000000Z").getBytes(StandardCharsets.US_ASCII));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xFF) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length >= 0x80) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
