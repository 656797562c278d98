package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;

/** A server's certificate chain and key. */
public record ServerIdentity(PrivateKey key, List<X509Certificate> chain) {
    /** Reads PEM files, which may be one and the same. */
    public static ServerIdentity read(Path chainFile, Path keyFile) throws IOException {
        List<X509Certificate> chain = Pem.certificates(chainFile);
        ServerIdentity identity =
                new ServerIdentity(Pem.key(keyFile, chain.get(0).getPublicKey().getAlgorithm()), chain);
        if (!identity.keyFits()) {
            throw new IOException(keyFile + " is not the key of the first certificate in " + chainFile + ".");
        }
        return identity;
    }

    private boolean keyFits() {
        try {
            Signature signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "EC" -> "SHA256withECDSA";
                        case "RSA" -> "SHA256withRSA";
                        default -> key.getAlgorithm();
                    });
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(chain.get(0).getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    /** Reads a self-signed identity from the file, or creates it there, so that its fingerprint outlasts a restart. */
    public static ServerIdentity keptIn(Path file) throws IOException {
        if (Files.notExists(file)) {
            ServerIdentity made = SelfSigned.create();
            String pem = Pem.block(Pem.CERTIFICATE, encoded(made.chain.get(0)))
                    + Pem.block(Pem.PRIVATE_KEY, made.key.getEncoded());
            AtomicFile.writePrivate(file, out -> out.write(pem.getBytes(StandardCharsets.US_ASCII)));
        }
        return read(file, file);
    }

    /** The SHA-256 of the whole certificate, as {@code openssl x509 -fingerprint -sha256} gives it. */
    static String fingerprint(X509Certificate certificate) {
        return ProtocolText.sha256(encoded(certificate));
    }

    private static byte[] encoded(X509Certificate certificate) {
        try {
            return certificate.getEncoded();
        } catch (CertificateException itWasDecodedFromThose) {
            throw new IllegalStateException(itWasDecodedFromThose);
        }
    }

    @Override
    public String toString() {
        return fingerprint(chain.get(0));
    }
}
