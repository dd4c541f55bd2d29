package org.starwright.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.ColumnRef;
import org.starwright.model.Derivation;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.model.ObjectKind;
import org.starwright.model.Source;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.report.ObjectDescription;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredLink;

/** Describes objects and their fields in sentences. */
final class Descriptions {
    private final Catalog catalog;
    private final States states;

    Descriptions(Catalog catalog, States states) {
        this.catalog = catalog;
        this.states = states;
    }

    ObjectDescription of(String name, @Nullable Long rows, boolean withFields) {
        ObjectState state = states.get(name);
        List<ObjectDescription.Field> fields = !withFields
                ? List.of()
                : state.columns.stream()
                        .filter(column -> !column.name().startsWith("_")
                                && (column.in(StoredColumn.Place.TABLE)
                                        || state.column(column.name())
                                                .filter(column::equals)
                                                .isPresent()))
                        .map(column -> new ObjectDescription.Field(
                                column.name(),
                                column.type().toString(),
                                column.in(StoredColumn.Place.TABLE) && catalog.isStored(name),
                                redacted(lineage(state, column))))
                        .toList();
        return new ObjectDescription(
                name,
                catalog.kind(name).toString(),
                catalog.isStored(name) ? catalog.table(name) : null,
                rows,
                redacted(summary(name)),
                fields);
    }

    private String redacted(String sentence) {
        return catalog.model().databases().redact(sentence);
    }

    private String summary(String name) {
        ModelObject owner = catalog.owner(name);
        String description = owner.header().description();
        String own = catalog.findDataset(name)
                .map(Descriptions::summary)
                .orElseGet(() -> catalog.isCopy(name)
                        ? "A read-only copy of another project's shared dimension"
                        : owner instanceof Enumeration enumeration
                                ? "Numbers the values of "
                                        + (enumeration.of().isEmpty()
                                                ? "its own source"
                                                : Sql.list(enumeration.of(), ColumnRef::toString))
                                : "A query over "
                                        + (catalog.wholeNeeds(name).isEmpty()
                                                ? "no object"
                                                : String.join(", ", catalog.wholeNeeds(name))));
        return (description == null ? "" : description.replaceFirst("\\.?\\s*$", ". ")) + own + ".";
    }

    private static String summary(Dataset dataset) {
        if (dataset.owner() instanceof Calendar calendar) {
            return "The days from " + calendar.from() + " to " + calendar.to();
        }
        if (dataset.owner() instanceof Clock) {
            return "The times of day";
        }
        List<String> parts = new ArrayList<>(List.of("From " + source(dataset)));
        if (!dataset.key().isEmpty()) {
            parts.add("one row for each " + String.join(" and ", dataset.key()));
        }
        if (dataset.owner() instanceof Dimension dimension && dataset.hasVersions()) {
            parts.add("with the history of "
                    + (dimension.history().all()
                            ? "all columns"
                            : String.join(
                                    ", ", Located.texts(dimension.history().tracked()))));
        }
        if (dataset.owner() instanceof Fact fact && !fact.links().isEmpty()) {
            parts.add("linked to " + Sql.list(fact.links(), link -> link.name().text()));
        }
        if (dataset.owner() instanceof Fact fact && !fact.measures().isEmpty()) {
            parts.add("measuring "
                    + Sql.list(fact.measures(), measure -> measure.name().text()));
        }
        return String.join("; ", parts);
    }

    private static String source(Dataset dataset) {
        Source source = dataset.rows().source();
        if (source instanceof Source.FilePatterns files) {
            return String.join(", ", Located.texts(files.patterns()));
        }
        if (source instanceof Source.Database database) {
            return (database.isQuery() ? "a query" : "the table " + database.text()) + " on the connection "
                    + database.connection();
        }
        if (source instanceof Source.From || source instanceof Source.Query) {
            return (source instanceof Source.Query ? "a query over " : "")
                    + (dataset.sourceNeeds().isEmpty() ? "no object" : String.join(", ", dataset.sourceNeeds()));
        }
        return source instanceof Source.Inline
                ? "rows in the model"
                : source instanceof Source.Dates
                        ? "generated dates"
                        : dataset.is(ObjectKind.DIMENSION) ? "the facts that link to it" : "generated rows";
    }

    private String lineage(ObjectState state, StoredColumn column) {
        Optional<Dataset> dataset = catalog.findDataset(state.name);
        Optional<StoredLink> link = state.links.stream()
                .filter(stored -> stored.column().equals(column.name()) && !column.holdsData())
                .findFirst();
        if (link.isPresent()) {
            return "The key in %s for %s."
                    .formatted(
                            link.get().dimension(), String.join(", ", link.get().by()));
        }
        if (column.role() == StoredColumn.Role.RETIRED) {
            return "No longer in the model; kept until --prune.";
        }
        if (dataset.isEmpty() || !column.holdsData()) {
            return state.is(ObjectKind.VIEW)
                    ? "From the view's SQL."
                    : catalog.isCopy(state.name) ? "Copied." : "Generated.";
        }
        Field field = dataset.get().fields().get(column.name());
        if (field == null
                && (dataset.get().owner() instanceof Calendar || dataset.get().owner() instanceof Clock)) {
            return "Generated.";
        }
        String origin = field == null || field.spec().derivation() == null
                ? "The column %s of %s"
                        .formatted(field == null ? column.origin() : column.name(), source(dataset.get()))
                : derivation(field);
        return origin + (column.in(StoredColumn.Place.LINK) ? ", replaced by its link's key." : ".");
    }

    private static String derivation(Field field) {
        Derivation derivation = field.spec().derivation();
        if (derivation instanceof Derivation.Expression expression) {
            return "Computed as " + expression.sql().text().strip().replaceAll("\\s+", " ");
        }
        if (derivation instanceof Derivation.Translate translate) {
            return "%s, translated by the dictionary %s"
                    .formatted(translate.column().text(), translate.dictionary().text());
        }
        return "Looked up as "
                + field.candidates().stream()
                        .map(candidate -> candidate.target() + " where "
                                + (candidate.condition() != null
                                        ? candidate.condition().text()
                                        : candidate.pairs().stream()
                                                .map(pair -> pair.own().text() + " = "
                                                        + candidate.target().object() + "."
                                                        + pair.other().text())
                                                .collect(Collectors.joining(" and "))))
                        .collect(Collectors.joining(", or else "));
    }
}
