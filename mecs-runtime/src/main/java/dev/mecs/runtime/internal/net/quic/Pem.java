package dev.mecs.runtime.internal.net.quic;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes certificates and keys as PEM text. */
public final class Pem {
    static final String CERTIFICATE = "CERTIFICATE";
    static final String PRIVATE_KEY = "PRIVATE KEY";

    private static final int MAX_FILE_BYTES = 4 << 20;
    private static final int LINE_LENGTH = 64;

    private Pem() {}

    /** The certificates in a file, of which there is at least one. */
    public static List<X509Certificate> certificates(Path file) throws IOException {
        List<X509Certificate> all = new ArrayList<>();
        try {
            for (byte[] der : blocks(file, CERTIFICATE, "Give a PEM file, such as fullchain.pem.")) {
                all.add(certificate(der));
            }
        } catch (CertificateException e) {
            throw new IOException(file + " has a damaged certificate: " + e.getMessage(), e);
        }
        return all;
    }

    static X509Certificate certificate(byte[] der) throws CertificateException {
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der));
    }

    static PKCS8EncodedKeySpec key(Path file) throws IOException {
        String fix = "Give an unencrypted PKCS #8 key. `openssl pkey -in old.pem -out new.pem` converts others.";
        return new PKCS8EncodedKeySpec(blocks(file, PRIVATE_KEY, fix).get(0));
    }

    private static List<byte[]> blocks(Path file, String label, String fix) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES) {
            throw new IOException(file + " is no file of at most " + (MAX_FILE_BYTES >> 20) + " MiB. " + fix);
        }
        // PEM is ASCII, so dropping zero bytes also reads a file that was saved as UTF-16.
        String text = Files.readString(file, StandardCharsets.ISO_8859_1).replace("\0", "");
        Matcher block =
                Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END").matcher(text);
        List<byte[]> all = new ArrayList<>();
        try {
            while (block.find()) {
                all.add(Base64.getMimeDecoder().decode(block.group(1)));
            }
        } catch (IllegalArgumentException e) {
            throw new IOException(file + " is damaged: " + e.getMessage(), e);
        }
        if (all.isEmpty()) {
            throw new IOException(file + " has no line \"-----BEGIN " + label + "-----\". " + fix);
        }
        return all;
    }

    static String block(String label, byte[] der) {
        return "-----BEGIN " + label + "-----\n"
                + Base64.getMimeEncoder(LINE_LENGTH, new byte[] {'\n'}).encodeToString(der)
                + "\n-----END " + label + "-----\n";
    }
}
