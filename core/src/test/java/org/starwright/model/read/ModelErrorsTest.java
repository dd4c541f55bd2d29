package org.starwright.model.read;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelErrorsTest extends ProjectFixture {
    private static final String OTHERS = """
            views: { report: select 1 }
            dictionaries: { country: { master: { file: c.csv }, translation: { file: t.csv } } }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tables | fiel: a.csv | Did you mean 'file'?
            tables | key: id | has no source
            tables | file: a.csv, sql: select 1 | 'sql' cannot stand beside 'file'
            tables | file: [] | empty
            tables | from: reprot | Did you mean 'report'?
            tables | from: raw.report | no raw stage
            tables | file: a, load: merg | Did you mean 'merge'?
            tables | file: a, load: merge | needs a 'key'
            tables | file: a, key: id, update: [x] | needs 'load: merge'
            tables | file: a, on_change: replace | needs 'load: append'
            tables | file: a, deletes: missing | needs a 'key'
            tables | file: a, deletes: keep, changed_at: x | 'changed_at' needs a 'key'
            tables | file: a, load: append, store: false | 'store: false'
            tables | file: a, key: [a, b], tree: { parent: p } | one column
            tables | file: a, key: [Id, id] | named twice
            tables | file: a, keep: [x], drop: [X] | both 'keep' and 'drop'
            tables | file: a, tolerate: 101% | 101%
            tables | file: a, tolerate: -1 | -1
            tables | file: a, read: { encoding: windows1252x } | windows-1252
            tables | file: a, read: { delimiter: ab } | delimiter
            tables | file: a, read: { header_row: 0 } | from 1
            tables | file: a, columns: { x: intger } | Did you mean 'integer'?
            tables | file: a, columns: { x: "decimal(40,2)" } | 1 to 38
            tables | file: a, columns: { x: { type: date, format: bbb } } | date pattern
            tables | file: a, columns: { x: { expr: y, lookup: report.z } } | cannot stand beside
            tables | file: a, columns: { x: { match: { a: b } } } | needs 'lookup'
            tables | file: a, columns: { x: { lookup: report } } | OBJECT.COLUMN
            tables | file: a, columns: { x: { lookup: reports.z } } | Did you mean 'report'?
            tables | file: a, columns: { x: { lookup: report.z, take: last } } | 'order_by' is missing
            tables | file: a, columns: { x: { lookup: report.z, order_by: d } } | take: first
            tables | file: a, columns: { x: { lookup: [report.z], when: b } } | each candidate
            tables | file: a, columns: { x: { translate: y, dictionary: report } } | is not a dictionary
            tables | dates: { from: 2002.01.01, to: 20014.12.31 } | Did you mean 2014?
            tables | dates: { from: 2023-02-29, to: 2024-01-01 } | no day '2023-02-29'
            tables | dates: { from: 2024-01-02, to: 2024-01-01 } | is after
            tables | dates: { from: 01/02/2024, to: 2024-01-01 } | not a date
            tables | dates: { from: 0001-01-01, to: 9999-12-31 } | 1,000,000
            enumerations | index: id | no values
            enumerations | of: [report.x], where: y | needs a source
            dimensions | file: a | needs a 'key'
            dimensions | file: a, key: id, combine: [x] | cannot stand beside
            dimensions | combine: [x], history: all | 'combine'
            dimensions | file: a, key: id, history: [x], fixed: [x] | both 'history' and 'fixed'
            dimensions | file: a, key: id, history: [id] | both 'key' and 'history'
            dimensions | file: a, key: id, deletes: { missing_within: x } | only for facts and tables
            dimensions | file: a, clock: {} | makes its own rows
            dimensions | clock: { every: 7 minutes } | whole number of steps
            dimensions | calendar: { from: 2024-01-01 } | 'to' is missing
            dimensions | calendar: { from: 2024-01-01, to: 2024-01-01, locale: english } | Unknown locale
            dimensions | calendar: { from: 2024-01-01, to: 2024-01-01, fiscal: { start_month: 13 } } | 1 to 12
            dimensions | calendar: { from: 2024-01-01, to: 2024-01-01, holidays: { from: days } } | no object named 'days'
            facts | file: a | 'load: append' or 'load: replace'
            facts | file: a, key: id, links: { report: x } | is not a dimension
            facts | file: a, key: id, measures: { x: { sum: x, over_time: last } } | 'time'
            facts | file: a, key: id, measures: { x: { sum: x, formula: y } } | beside 'formula'
            """)
    void aFaultNamesItsLineItsObjectAndTheWayOut(String section, String body, String phrase) {
        assertRefused(OTHERS + section + ":\n  faulty: { " + body + " }\n", "starwright.yaml:4: ", "faulty", phrase);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dimensons: {} | Did you mean 'dimensions'?
            engine: { spark: { mastre: local } } | 'master'
            timezone: Europe/Olso | Europe/Oslo
            tables: { _t: { file: a } } | cannot be an object's name
            tables: { a b: { file: a } } | cannot be an object's name
            tables: { REPORT: { file: a } } | already used at starwright.yaml:1
            tables: { ref_country_translation: { file: a } } | 'country' (starwright.yaml:2)
            tables: { t: { file: a, stored_as: Ref_Country } } | already uses
            tables: { t: { file: a, key: k, tree: { parent: p } }, t_closure: { file: a } } | already uses
            relations: [report.x = country.y] | not a relation
            relations: ["report.(x, y) -> country.y"] | number of columns
            relations: [report.x -> contry.y] | Did you mean 'country'?
            """)
    void aFaultAtTheTopLevel(String line, String phrase) {
        assertRefused(OTHERS + line, "starwright.yaml:3: ", phrase);
    }

    @Test
    void aLinkMustFitItsDimension() {
        String dimension = "dimensions: { shop: { file: s.csv, key: id, history: all } }\n";
        assertRefused(
                dimension + "facts: { sales: { file: a, key: id, links: { shop: x } } }",
                ":2: sales",
                "'time: COLUMN'");
        assertRefused(dimension + "facts: { sales: { file: a, key: id, links: { shop: [x, y] } } }", "has 1 column");
        assertRefused(dimension + "facts: { sales: { file: a, key: id, links: { shp: x } } }", "Did you mean 'shop'?");
    }

    @Test
    void aFolderWithoutAModel() {
        assertRefused(this::read, "no starwright.yaml", "starwright init", "-p");
    }
}
