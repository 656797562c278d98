package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A server's certificate chain and key. */
public record ServerIdentity(PrivateKey key, List<X509Certificate> chain) {
    /**
     * Reads PEM files, which may be one and the same. The server's certificate is the one that fits the key, wherever
     * it is in the file. What clients would refuse is refused here, where the operator sees it.
     */
    public static ServerIdentity read(Path chainFile, Path keyFile) throws IOException {
        ServerIdentity identity = load(chainFile, keyFile);
        // Further up, a client may know another way to a root, as it does past a cross-signature that has expired.
        for (X509Certificate certificate : identity.chain.subList(0, Math.min(2, identity.chain.size()))) {
            Optional<String> problem = CertificateChains.dateProblem(certificate);
            if (problem.isPresent()) {
                throw new IOException(describe(certificate, chainFile) + " " + problem.get());
            }
        }
        boolean[] usage = identity.chain.get(0).getKeyUsage();
        if (usage != null && !usage[0]) {
            throw new IOException(describe(identity.chain.get(0), chainFile)
                    + " has a key usage without digitalSignature, which TLS 1.3 needs.");
        }
        return identity;
    }

    private static ServerIdentity load(Path chainFile, Path keyFile) throws IOException {
        List<X509Certificate> all = new ArrayList<>(Pem.certificates(chainFile));
        PKCS8EncodedKeySpec encodedKey = Pem.key(keyFile);
        // A renewal may keep the key, and leave the old certificate in the file.
        all.sort(Comparator.comparing(CertificateChains::isOutOfDate));
        for (X509Certificate certificate : all) {
            Optional<PrivateKey> key = keyOf(certificate.getPublicKey(), encodedKey);
            if (key.isPresent()) {
                return new ServerIdentity(key.get(), CertificateChains.from(certificate, all));
            }
        }
        for (X509Certificate certificate : all) {
            boolean isLeaf = all.stream()
                    .noneMatch(other -> !other.equals(certificate) && CertificateChains.hasIssued(certificate, other));
            if (isLeaf && KeyKinds.signature(certificate.getPublicKey()).isEmpty()) {
                throw new IOException(describe(certificate, chainFile) + " has a key of the kind "
                        + KeyKinds.describe(certificate.getPublicKey()) + ", which QUIC's library cannot use. Use "
                        + KeyKinds.SUPPORTED + ".");
            }
        }
        throw new IOException(keyFile + " is not the key of any certificate in " + chainFile + ".");
    }

    /** The private key, if it is of a supported kind and is the other half of that public one. */
    private static Optional<PrivateKey> keyOf(PublicKey publicKey, PKCS8EncodedKeySpec encoded) {
        Optional<String> algorithm = KeyKinds.signature(publicKey);
        if (algorithm.isEmpty()) {
            return Optional.empty();
        }
        try {
            PrivateKey key = KeyFactory.getInstance(publicKey.getAlgorithm()).generatePrivate(encoded);
            Signature signature = Signature.getInstance(algorithm.get());
            signature.initSign(key);
            signature.update(publicKey.getEncoded());
            byte[] signed = signature.sign();
            signature.initVerify(publicKey);
            signature.update(publicKey.getEncoded());
            return signature.verify(signed) ? Optional.of(key) : Optional.empty();
        } catch (GeneralSecurityException itIsOfAnotherKind) {
            return Optional.empty();
        }
    }

    private static String describe(X509Certificate certificate, Path file) {
        return "The certificate \""
                + ProtocolText.sanitize(certificate.getSubjectX500Principal().getName()) + "\" in " + file;
    }

    /** Reads a self-signed identity from the file, or creates it there, so that its fingerprint outlasts a restart. */
    public static ServerIdentity keptIn(Path file) throws IOException {
        if (Files.notExists(file)) {
            ServerIdentity made = SelfSigned.create();
            String pem = Pem.block(Pem.CERTIFICATE, encoded(made.chain.get(0)))
                    + Pem.block(Pem.PRIVATE_KEY, made.key.getEncoded());
            AtomicFile.writePrivate(file, out -> out.write(pem.getBytes(StandardCharsets.US_ASCII)));
        }
        return load(file, file);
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
