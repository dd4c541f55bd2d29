package org.starwright.cli;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * The archive of parsed classes from which Java starts a command in half the time. It fits only the Java and the jars
 * that it was made with, so a start without it makes it, beside the command. The launcher says where it is kept.
 */
final class ClassArchive {
    private final CompletableFuture<Void> renewal;

    private ClassArchive(CompletableFuture<Void> renewal) {
        this.renewal = renewal;
    }

    static ClassArchive renewIfUnfit() {
        String archive = System.getProperty("starwright.classes");
        if (archive == null || System.getProperty("java.vm.info").contains("sharing")) {
            return new ClassArchive(CompletableFuture.completedFuture(null));
        }
        Path list = Path.of(System.getProperty("starwright.lib"), "classes.list");
        return new ClassArchive(CompletableFuture.runAsync(() -> renew(Path.of(archive), list)));
    }

    void await() {
        renewal.join();
    }

    private static void renew(Path archive, Path list) {
        Path tried = Path.of(archive + ".tried");
        try {
            Files.createDirectories(Objects.requireNonNull(archive.getParent()));
            try (FileChannel lock =
                    FileChannel.open(Path.of(archive + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                // Where an archive cannot be made, or JAVA_OPTS rules it out, one try is enough.
                String setting = String.join(
                        "\n",
                        System.getProperty("java.home"),
                        System.getProperty("java.vm.version"),
                        System.getProperty("java.class.path"),
                        Files.getLastModifiedTime(list).toString());
                if (lock.tryLock() != null
                        && !(Files.exists(tried) && Files.readString(tried).equals(setting))) {
                    dump(archive, list);
                    Files.writeString(tried, setting);
                }
            }
        } catch (IOException e) {
            // Without a place for the archive, commands only start more slowly.
        }
    }

    private static void dump(Path archive, Path list) throws IOException {
        Path draft = Path.of(archive + ".draft");
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + list.resolveSibling("java.options"),
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=" + list,
                        "-XX:SharedArchiveFile=" + draft,
                        "-cp",
                        plainClassPath(Objects.requireNonNull(list.getParent())))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (java.onExit().join().exitValue() == 0) {
            Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
        }
        Files.deleteIfExists(draft);
    }

    /**
     * Before version 24, Java archives no class of a jar whose path a URL would escape, as it does a space. It takes a
     * hard link for the same jar, so those are archived in its place where they can be made.
     */
    private static String plainClassPath(Path lib) {
        String classPath = System.getProperty("java.class.path");
        String cache = System.getProperty("starwright.cache", "");
        if (cache.isEmpty() || !isEscaped(lib) || isEscaped(Path.of(cache))) {
            return classPath;
        }
        Path links = Path.of(cache, "links-" + Integer.toHexString(lib.hashCode()));
        try (Stream<Path> files = Files.walk(lib)) {
            FileUtils.deleteDirectory(links.toFile());
            for (Path file : files.toList()) {
                if (Files.isDirectory(file)) {
                    Files.createDirectories(links.resolve(lib.relativize(file)));
                } else {
                    Files.createLink(links.resolve(lib.relativize(file)), file);
                }
            }
            return Stream.of(classPath.split(File.pathSeparator))
                    .map(Path::of)
                    .filter(jar -> jar.startsWith(lib))
                    .map(jar -> links.resolve(jar.getFileName()).toString())
                    .collect(Collectors.joining(File.pathSeparator));
        } catch (IOException | UnsupportedOperationException otherFileSystemOrOwner) {
            return classPath;
        }
    }

    private static boolean isEscaped(Path path) {
        return path.toUri().toASCIIString().contains("%");
    }
}
