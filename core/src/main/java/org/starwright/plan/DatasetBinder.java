package org.starwright.plan;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Deletes;
import org.starwright.model.Dictionary;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Loading;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.ObjectKind;
import org.starwright.model.Rows;
import org.starwright.model.Source;
import org.starwright.model.Table;
import org.starwright.sql.SqlType;

/** Brings every kind of object that has rows into the one form that the loader knows. */
final class DatasetBinder {
    /** The engine plans joins by recursion, on a stack that several hundred would overflow. */
    private static final int MOST_JOINS = 120;

    private final Model model;
    private final UserSql sql;

    DatasetBinder(Model model, UserSql sql) {
        this.model = model;
        this.sql = sql;
    }

    List<Dataset> bind(ModelObject object) {
        String name = object.name();
        if (object instanceof Table table) {
            return List.of(dataset(name, object, ObjectKind.TABLE, table.rows(), table.loading()));
        }
        if (object instanceof Fact fact) {
            return List.of(dataset(name, object, ObjectKind.FACT, fact.rows(), fact.loading()));
        }
        if (object instanceof Dimension dimension) {
            Loading loading = new Loading(
                    Loading.Mode.MERGE,
                    dimension.key(),
                    null,
                    Loading.OnChange.STOP,
                    dimension.changedAt(),
                    dimension.deletes());
            return List.of(dataset(name, object, ObjectKind.DIMENSION, rowsOf(dimension), loading));
        }
        if (object instanceof Calendar calendar) {
            return List.of(dataset(
                    name,
                    object,
                    ObjectKind.CALENDAR,
                    calendar.rows(),
                    keyed(Loading.Mode.REPLACE, object, name + "_key")));
        }
        if (object instanceof Clock clock) {
            return List.of(dataset(
                    name, object, ObjectKind.CLOCK, clock.rows(), keyed(Loading.Mode.REPLACE, object, name + "_key")));
        }
        if (object instanceof Dictionary dictionary) {
            return dictionary(dictionary);
        }
        if (object instanceof Enumeration enumeration && enumeration.numbered() != null) {
            Rows rows = declaring(enumeration.numbered(), object, SqlType.INTEGER, true, enumeration.index());
            return List.of(dataset(
                    Dataset.numbersOf(name),
                    object,
                    ObjectKind.NUMBERS,
                    rows,
                    keyed(Loading.Mode.REPLACE, object, enumeration.index())));
        }
        return List.of();
    }

    /** A junk dimension of the very fact that links to it takes its members through that link. */
    private Rows rowsOf(Dimension dimension) {
        boolean fromItsFact = dimension.junk()
                && dimension.rows().source() instanceof Source.From from
                && !from.raw()
                && model.object(from.object(), from.position()) instanceof Fact fact
                && fact.links().stream()
                        .anyMatch(link -> link.dimension().text().equals(dimension.name()));
        return fromItsFact ? Rows.of(new Source.Generated(dimension.position())) : dimension.rows();
    }

    private List<Dataset> dictionary(Dictionary dictionary) {
        Rows masterRows = declaring(
                declaring(dictionary.master(), dictionary, SqlType.TEXT, true, "code"),
                dictionary,
                SqlType.TEXT,
                false,
                "name");
        Dataset master = dataset(
                dictionary.name(),
                dictionary,
                ObjectKind.DICTIONARY,
                masterRows,
                keyed(Loading.Mode.REPLACE, dictionary, "code"));
        if (dictionary.translation() == null) {
            return List.of(master);
        }
        SqlType code = dictionary.hasNumberedCodes() ? SqlType.INTEGER : SqlType.TEXT;
        Rows rows = declaring(
                declaring(
                        declaring(dictionary.translation(), dictionary, SqlType.TEXT, true, "value"),
                        dictionary,
                        code,
                        true,
                        "code"),
                dictionary,
                SqlType.TEXT,
                false,
                "system");
        return List.of(
                master,
                dataset(
                        Dataset.translationOf(dictionary.name()),
                        dictionary,
                        ObjectKind.TRANSLATION,
                        rows,
                        keyed(Loading.Mode.REPLACE, dictionary, "value", "system")));
    }

    /** The same rows, with these columns declared, and of this type unless the user gave another. */
    private static Rows declaring(Rows rows, ModelObject owner, SqlType type, boolean required, String... names) {
        Map<String, ColumnSpec> columns = new LinkedHashMap<>();
        rows.columns().forEach(spec -> columns.put(spec.name().text(), spec));
        for (String name : names) {
            ColumnSpec own = columns.getOrDefault(name, ColumnSpec.of(new Located(name, owner.position())));
            columns.put(name, own.typed(Objects.requireNonNullElse(own.type(), type), required || own.required()));
        }
        return new Rows(
                rows.source(),
                rows.read(),
                List.copyOf(columns.values()),
                rows.keep(),
                rows.drop(),
                rows.where(),
                rows.rules(),
                rows.tolerance());
    }

    private static Loading keyed(Loading.Mode mode, ModelObject owner, String... key) {
        return new Loading(
                mode,
                Stream.of(key)
                        .map(column -> new Located(column, owner.position()))
                        .toList(),
                null,
                Loading.OnChange.STOP,
                null,
                new Deletes.Keep());
    }

    private Dataset dataset(String name, ModelObject owner, ObjectKind kind, Rows rows, Loading loading) {
        FieldBinder binder = new FieldBinder(model, sql, name);
        rows.columns().forEach(binder::column);
        binder.option(Field.WHERE, "where", rows.where(), SqlType.BOOLEAN);
        for (int i = 0; i < rows.rules().size(); i++) {
            binder.option(Field.rule(i), "check", rows.rules().get(i).check(), SqlType.BOOLEAN);
        }
        Located snapshotAt = owner instanceof Dimension dimension ? dimension.snapshotAt() : null;
        binder.option(Field.TIME, "snapshot_at", snapshotAt, SqlType.TIMESTAMP);
        binder.option(
                snapshotAt == null ? Field.TIME : Field.CHANGED, "changed_at", loading.changedAt(), SqlType.TIMESTAMP);
        if (loading.deletes() instanceof Deletes.When when) {
            binder.option(Field.DELETED, "deletes", when.condition(), SqlType.BOOLEAN);
        }
        if (owner instanceof Fact fact) {
            fact.links().stream()
                    .filter(link ->
                            link.at() != null && !UserSql.isColumn(link.at().text()))
                    .forEach(link ->
                            binder.option(Field.linkTime(link.name().text()), "at", link.at(), SqlType.TIMESTAMP));
        }
        requireFewJoins(name, owner, binder.fields().values());
        return new Dataset(name, owner, kind, rows, loading, binder.fields(), sourceNeeds(name, owner, rows.source()));
    }

    private List<String> sourceNeeds(String name, ModelObject owner, Source source) {
        if (source instanceof Source.From from) {
            return List.of((from.raw() ? UserSql.RAW + "." : "") + from.object());
        }
        if (source instanceof Source.Query query) {
            return sql.objects(query.sql(), query.position(), name).values().stream()
                    .distinct()
                    .toList();
        }
        if (owner instanceof Calendar calendar) {
            return Stream.concat(
                            calendar.holidayObjects().stream(),
                            calendar.periods().stream().map(Calendar.Period::object))
                    .map(Located::text)
                    .distinct()
                    .toList();
        }
        return List.of();
    }

    private static void requireFewJoins(String name, ModelObject owner, Collection<Field> fields) {
        long joins = fields.stream()
                        .mapToLong(field -> field.candidates().isEmpty()
                                ? Math.min(1, field.needs().size())
                                : field.candidates().size())
                        .sum()
                + (owner instanceof Fact fact ? fact.links().size() : 0);
        if (joins > MOST_JOINS) {
            throw StarwrightException.model(
                    owner.position(),
                    "%s has %s links, lookups and translations, and the limit is %s."
                            .formatted(name, joins, MOST_JOINS),
                    "Combine flags in a junk dimension, or compute some of the columns in a table that it reads 'from'.");
        }
    }
}
