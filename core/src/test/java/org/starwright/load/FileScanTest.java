package org.starwright.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.source.SourceFile;

class FileScanTest {
    @TempDir
    Path folder;

    private FileScan scan(Path path) throws IOException {
        SourceFile file = new SourceFile(path, "in.csv", Files.size(path), 0);
        return FileScan.of(file, "in.csv", null).hashedAs(Digests.of(file));
    }

    @Test
    void letsAFileBeTouchedButNotWrittenWhileItIsRead() throws IOException {
        Path path = Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        FileScan scan = scan(path);

        Files.setLastModifiedTime(path, FileTime.fromMillis(0));
        assertThatCode(scan::requireUntouched).doesNotThrowAnyException();

        Files.setLastModifiedTime(Files.writeString(path, "id\n2\n"), FileTime.fromMillis(0));
        assertThatThrownBy(scan::requireUntouched).hasMessageContaining("changed while it was being read");
    }

    @Test
    void knowsALargeFileByAllItsSectionsAndItsStartOnceItHasGrown() throws IOException {
        Path path = folder.resolve("in.csv");
        long size = Digests.SECTION_BYTES + 10;
        List<String> hashes = new ArrayList<>();
        try (RandomAccessFile bytes = new RandomAccessFile(path.toFile(), "rw");
                Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            for (long at : List.of(size - 1, 0L, Digests.SECTION_BYTES - 1, Digests.SECTION_BYTES, size)) {
                bytes.seek(at);
                bytes.write('x');
                hashes.add(scan(path).hash());
            }
            SourceFile grown = scan(path).file();
            assertThat(Digests.of(List.of(new Digests.Prefix(grown, size), new Digests.Prefix(grown)), engine.files()))
                    .isEqualTo(hashes.subList(3, 5));
        }
        assertThat(hashes).doesNotHaveDuplicates();
    }

    @Test
    void doesNotTrustAStampThatAFurtherWriteCouldKeep() throws IOException {
        Path path = Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        Files.setLastModifiedTime(path, FileTime.from(Instant.now().plus(1, ChronoUnit.HOURS)));

        assertThat(scan(path).trustedStamp()).isEmpty();
    }
}
