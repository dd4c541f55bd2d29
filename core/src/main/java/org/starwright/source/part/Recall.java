package org.starwright.source.part;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.starwright.engine.Cluster;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.source.Part;
import org.starwright.state.Json;

/** Writes rejected rows to files, where the engine has them, so that they are read again as any file's rows are. */
public final class Recall implements RowSink {
    private static final long SPAN_BYTES = 4 << 20;

    private final List<Notes> spans = new ArrayList<>();
    private final DataOutputStream file;
    private long size;

    /** A span while it is written. */
    private static final class Notes {
        final Set<String> columns = new LinkedHashSet<>();
        final Set<String> origins = new HashSet<>();
        int group;
        long from;
        long bytes;
        long rows;

        RecalledPart.Span in(Cluster.Deposit file) {
            return new RecalledPart.Span(group, from, bytes, rows, columns, origins, file);
        }
    }

    private Recall(DataOutputStream file) {
        this.file = file;
    }

    /**
     * A part for each label.
     *
     * @param query gives, in order, each row's index among the labels, its file and line, its cells as JSON, and its text
     */
    public static List<Part> parts(Engine engine, Cluster.Depot depot, List<String> labels, String query) {
        Map<Integer, List<RecalledPart.Span>> groups = engine.drain(query, rows -> write(rows, depot)).stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(RecalledPart.Span::group));
        List<Part> parts = new ArrayList<>();
        for (String label : labels) {
            List<RecalledPart.Span> own = groups.getOrDefault(parts.size(), List.of());
            List<String> columns = own.stream()
                    .flatMap(span -> span.columns().stream())
                    .distinct()
                    .toList();
            parts.add(new RecalledPart(label, columns, depot, own));
        }
        return parts;
    }

    private static List<RecalledPart.Span> write(Consumer<RowSink> rows, Cluster.Depot depot) {
        List<Notes> written = new ArrayList<>();
        try {
            Cluster.Deposit deposit = depot.keep(path -> {
                try (DataOutputStream file =
                        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
                    Recall recall = new Recall(file);
                    rows.accept(recall);
                    written.addAll(recall.spans);
                } catch (UncheckedIOException e) {
                    throw Objects.requireNonNull(e.getCause());
                }
                return written.stream().mapToLong(span -> span.rows).sum();
            });
            return written.stream().map(span -> span.in(deposit)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void accept(Row row) {
        Notes span = spanOf((int) row.number(0));
        try {
            writeText(row.text(1));
            file.writeLong(row.number(2));
            size += Long.BYTES;
            writeText(row.text(3));
            writeText(row.text(4));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        span.rows++;
        span.bytes = size - span.from;
        span.columns.addAll(Json.readTexts(row.text(3)).keySet());
        if (span.origins.size() < 2) {
            span.origins.add(row.text(1));
        }
    }

    private Notes spanOf(int group) {
        Notes span = spans.isEmpty() ? null : spans.get(spans.size() - 1);
        if (span == null || span.group != group || span.bytes >= SPAN_BYTES) {
            span = new Notes();
            span.group = group;
            span.from = size;
            spans.add(span);
        }
        return span;
    }

    private void writeText(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        file.writeInt(bytes.length);
        file.write(bytes);
        size += Integer.BYTES + bytes.length;
    }
}
