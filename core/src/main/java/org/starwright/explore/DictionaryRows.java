package org.starwright.explore;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.model.Dictionary;
import org.starwright.model.Model;
import org.starwright.plan.Dataset;
import org.starwright.report.Grid;
import org.starwright.source.Conversions;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.Retyping;
import org.starwright.state.States;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/**
 * What the warehouse holds of a dictionary.
 *
 * @param entries the master's rows, in the order of their codes
 * @param masterTexts their code, name and is_active, in the same order
 * @param translationTexts the translation's code, value, system and is_active
 */
public record DictionaryRows(
        Grid entries, Grid masterTexts, @Nullable Grid translationTexts) {
    /** The dictionaries that the model stores. */
    public static List<Dictionary> stored(Model model) {
        return model.objects().stream()
                .filter(object ->
                        object instanceof Dictionary && object.header().stored())
                .map(Dictionary.class::cast)
                .toList();
    }

    public static boolean exist(Dictionary definition, States states) {
        return !states.get(definition.name()).table.isEmpty();
    }

    public static DictionaryRows read(Dictionary definition, Engine engine, States states) {
        ObjectState master = states.get(definition.name());
        List<String> shown = master.tableColumns().stream()
                .filter(column -> column.role() != StoredColumn.Role.RETIRED)
                .map(StoredColumn::name)
                .toList();
        return new DictionaryRows(
                whole(
                        engine,
                        "SELECT %s FROM %s ORDER BY %s"
                                .formatted(Sql.names(shown), master.tableName(), Sql.name("code"))),
                texts(engine, states, master, List.of("code", "name")),
                states.find(Dataset.translationOf(definition.name()))
                        .filter(state -> definition.translation() != null && !state.table.isEmpty())
                        .map(state -> texts(engine, states, state, List.of("code", "value", "system")))
                        .orElse(null));
    }

    private static Grid texts(Engine engine, States states, ObjectState part, List<String> columns) {
        Conversions conversions = new Conversions(engine);
        String texts = Sql.list(
                columns,
                column -> Sql.as(
                        Retyping.exact(conversions, Sql.qualified("p", column), part.type(column), SqlType.TEXT),
                        column));
        String rows = new StoredRows(states, conversions, part)
                .select(Stream.concat(columns.stream(), Stream.of("is_active")).toList());
        return whole(engine, "SELECT %s, is_active FROM (%s) p ORDER BY p.code".formatted(texts, rows));
    }

    private static Grid whole(Engine engine, String query) {
        return new Grid(engine.describe(query), engine.query(query), false);
    }
}
