package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.model.Definition;
import org.starwright.model.Model;
import org.starwright.model.read.ModelReader;
import org.starwright.report.Question;
import org.starwright.semantic.Metric;
import org.starwright.semantic.QuerySql;
import org.starwright.semantic.Resolver;
import org.starwright.semantic.SemanticModel;
import org.starwright.sql.Values;
import org.starwright.state.States;

/** Holds a tool's answers against those of {@code query}. */
final class Verdict {
    private static final MathContext DIGITS = new MathContext(11);

    private Verdict() {}

    /** Each answer must be the same, and together they must cover each attribute and each measure that was not reported. */
    static void assertAgreement(Path project, List<Consumers.Answer> answers, List<String> warnings) {
        Model model = ModelReader.read(project, null, Map.of(), List.of());
        try (Engine engine = DuckDb.openReadOnly(model.warehouse(), model.timezone())) {
            Resolver resolver = new Resolver(model, States.of(engine), object -> true);
            for (Definition definition : Resolver.models(model)) {
                SemanticModel resolved = resolver.model(definition);
                List<Consumers.Answer> own = answers.stream()
                        .filter(answer -> definition.isNamed(answer.model))
                        .toList();
                assertThat(own).as(resolved.name()).isNotEmpty();
                assertThat(own.get(0).measures)
                        .containsExactlyInAnyOrderElementsOf(resolved.metrics().all().stream()
                                .map(Metric::name)
                                .filter(name -> warnings.stream()
                                        .noneMatch(warning -> warning.startsWith(
                                                resolved.name() + ": the measure " + name + " is left out")))
                                .toList());
                assertThat(own.stream().flatMap(answer -> answer.by.stream()).distinct())
                        .hasSize(attributeCount(resolved));
                own.forEach(answer -> assertSame(answer, resolved, engine));
            }
        }
    }

    private static int attributeCount(SemanticModel model) {
        return Stream.concat(
                        model.links().stream().map(link -> link.dimension().attributes()),
                        model.own().values().stream())
                .mapToInt(attributes -> attributes.all().size())
                .sum();
    }

    private static void assertSame(Consumers.Answer answer, SemanticModel model, Engine engine) {
        Question question = Question.of(
                model.name(),
                answer.by.stream().map(path -> String.join(".", path)).toList(),
                answer.measures);
        assertThat(
                        answer.sql.isEmpty()
                                ? answer.rows.stream().map(Verdict::cells).toList()
                                : rows(engine, answer.sql))
                .as("%s", question)
                .containsExactlyInAnyOrderElementsOf(rows(engine, QuerySql.of(model, question, engine.parser())));
    }

    private static List<List<String>> rows(Engine engine, String sql) {
        return engine.query(sql).stream().map(row -> cells(row.values())).toList();
    }

    /** The tools spell numbers and times each in their own way. */
    private static List<String> cells(List<? extends @Nullable Object> values) {
        List<String> cells = new ArrayList<>();
        for (Object value : values) {
            String text = value == null ? "(null)" : Values.text(value);
            cells.add(
                    text.matches("-?\\d+(\\.\\d+)?(E-?\\d+)?")
                            ? new BigDecimal(text)
                                    .round(DIGITS)
                                    .stripTrailingZeros()
                                    .toPlainString()
                            : text.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)[T ]([\\d:]+)(\\.0+)?Z?$", "$1 $2")
                                    .replace(" 00:00:00", ""));
        }
        return cells;
    }
}
