package org.starwright.source.workbook;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.starwright.error.StarwrightException;
import org.starwright.source.part.FileRequest;

/** Refuses a workbook that unpacks to more than can be read, whatever sizes it claims. */
final class UnpackedSize {
    private static final long MOST_SHEET_BYTES = 2L << 30;

    /** Shared texts and styles are held in memory. */
    private static final long MOST_HELD_BYTES = 256L << 20;

    /** A real sheet packs about ten to one. Far beyond that it is one enormous value, which would be held too. */
    private static final long MOST_PACKING = 200;

    private static final long ALWAYS_ALLOWED_BYTES = 32L << 20;

    private UnpackedSize() {}

    static void check(FileRequest request) throws IOException {
        try (ZipFile archive = new ZipFile(request.file().path().toFile())) {
            for (ZipEntry entry : archive.stream()
                    .filter(entry -> entry.getName().matches(".*\\.(xml|rels)"))
                    .toList()) {
                long most = Math.min(
                        entry.getName().matches(".*(sharedStrings|styles|workbook)[^/]*")
                                ? MOST_HELD_BYTES
                                : MOST_SHEET_BYTES,
                        Math.max(ALWAYS_ALLOWED_BYTES, entry.getCompressedSize() * MOST_PACKING));
                if (entry.getSize() > most || measure(archive, entry, most) > most) {
                    throw request.refusal(
                            0,
                            "the workbook is too large: %s unpacks to more than the limit of %s MB."
                                    .formatted(entry.getName(), most >> 20),
                            "Save the sheet as CSV, which has no limit.");
                }
            }
        } catch (ZipException e) {
            throw notAWorkbook(request);
        }
    }

    private static long measure(ZipFile archive, ZipEntry entry, long most) throws IOException {
        try (InputStream content = BoundedInputStream.builder()
                .setInputStream(archive.getInputStream(entry))
                .setMaxCount(most + 1)
                .get()) {
            return content.transferTo(OutputStream.nullOutputStream());
        }
    }

    static StarwrightException notAWorkbook(FileRequest request) {
        return request.refusal(
                0,
                "the file is not a readable xlsx workbook: it is damaged, has a password, or is of another kind.",
                "Open it in a spreadsheet program, and save it as .xlsx without a password or as .csv.");
    }
}
