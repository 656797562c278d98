package dev.mecs.runtime.internal.snapshot;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;

/**
 * Writes a file so that a crash leaves either the old contents or the new. The new contents reach the disk before one
 * rename puts them in place.
 */
public final class AtomicFile {

    public interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final FileAttribute<?>[] ANY = {};

    private AtomicFile() {}

    /** The file keeps its permissions. */
    public static void write(Path file, Contents contents) throws IOException {
        write(file, false, contents);
    }

    /** Like {@link #write}, for a secret: where files have POSIX permissions, only its owner can ever read it. */
    public static void writePrivate(Path file, Contents contents) throws IOException {
        write(file, true, contents);
    }

    private static void write(Path file, boolean secret, Contents contents) throws IOException {
        // Write to a symbolic link's target, so that the link is not replaced.
        Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException(file + " could not be saved: it is a folder or a device. Give the name of a file.");
        }
        Path folder = Objects.requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(file.toString(), null, "its folder does not exist.");
        }
        // A channel refuses an interrupted thread, and being told to stop is a common reason to save.
        boolean interrupted = Thread.interrupted();
        try {
            try (TemporaryFile temporary = new TemporaryFile(folder, secret ? ownerOnly(folder) : ANY)) {
                if (!secret) keepPermissions(target, temporary.path());
                contents.writeTo(Channels.newOutputStream(temporary.channel()));
                temporary.channel().force(false);
                Files.move(temporary.path(), target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new IOException(file + " could not be saved, and is as it was: " + e, e);
            }
            syncFolder(folder);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Makes what was created, renamed or deleted in a folder outlast a power cut, where the system offers that. */
    public static void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        } catch (AccessDeniedException cannotBeOpened) {
            // Windows opens no folder, and journals a rename by itself.
        } catch (IOException e) {
            // EINVAL is how a file system says that it has no way to sync a folder.
            if (!String.valueOf(e.getMessage()).contains("Invalid argument")) {
                throw new IOException(
                        folder + " could not be synced, so a power cut may undo its last change: " + e, e);
            }
        }
    }

    private static FileAttribute<?>[] ownerOnly(Path folder) {
        return hasPermissions(folder)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : ANY;
    }

    private static boolean hasPermissions(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static void keepPermissions(Path old, Path replacement) throws IOException {
        if (Files.exists(old) && hasPermissions(old)) {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(old);
            // Some file systems give every file the same, and refuse to set any.
            if (!permissions.equals(Files.getPosixFilePermissions(replacement))) {
                Files.setPosixFilePermissions(replacement, permissions);
            }
        }
    }
}
