package org.starwright.model.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SignatureTest extends ProjectFixture {
    private String signature(String body) throws IOException {
        return read("variables: { v: a.csv }\ndimensions:\n  d:\n    " + body)
                .objects()
                .get(0)
                .header()
                .signature();
    }

    @Test
    void layoutAndDescriptiveKeysDoNotCount() throws IOException {
        assertThat(signature("{ key: 'id', file: '${v}', tolerate: 1, description: x, stored_as: y, personal: [p],"
                        + " hierarchies: { h: [a] }, where: }"))
                .isEqualTo(signature("file: a.csv # today's\n    key: id"));
    }

    @Test
    void allThatShapesRowsCounts() throws IOException {
        List<String> signatures = new ArrayList<>();
        for (String more : List.of(
                "rows: [{ id: 1 }]",
                "rows: [{ id: '1' }]",
                "rows: [{ id: 1, description: a }]",
                "rows: [{ id: 1, description: b }]",
                "rows: [{ id: 1, description: ~ }]",
                "file: [a, b]",
                "file: [b, a]",
                "file: [\"a','b\"]",
                "file: a",
                "file: a, columns: { description: text }",
                "file: a, read: { nulls: [NULL] }",
                "file: a, read: { nulls: [null] }")) {
            signatures.add(signature("{ key: id, " + more + " }"));
        }
        assertThat(signatures).doesNotHaveDuplicates();
    }
}
