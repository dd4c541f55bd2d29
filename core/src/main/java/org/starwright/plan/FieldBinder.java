package org.starwright.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;
import org.starwright.model.ColumnRef;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Derivation;
import org.starwright.model.Dictionary;
import org.starwright.model.Dimension;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.Relation;
import org.starwright.sql.SqlType;

/** Finds what each computed column of one dataset reads. */
final class FieldBinder {
    private final Model model;
    private final UserSql sql;
    private final String dataset;
    private final Map<String, Field> fields = new LinkedHashMap<>();

    FieldBinder(Model model, UserSql sql, String dataset) {
        this.model = model;
        this.sql = sql;
        this.dataset = dataset;
    }

    Map<String, Field> fields() {
        return Collections.unmodifiableMap(fields);
    }

    /** Adds an option that is an expression, such as {@code where}. */
    void option(String name, String label, @Nullable Located expression, SqlType type) {
        if (expression != null) {
            ColumnSpec spec = ColumnSpec.of(new Located(name, expression.position()))
                    .typed(type, false)
                    .derived(new Derivation.Expression(expression));
            fields.put(name, new Field(spec, sql.columns(expression, dataset + ", " + label), List.of(), label));
        }
    }

    void column(ColumnSpec spec) {
        String name = spec.name().text();
        if (spec.derivation() instanceof Derivation.Expression expression) {
            fields.put(name, new Field(spec, sql.columns(expression.sql(), dataset + "." + name), List.of(), name));
        } else if (spec.derivation() instanceof Derivation.Translate translate) {
            translation(spec, translate);
        } else if (spec.derivation() instanceof Derivation.Lookup lookup) {
            lookup(spec, lookup);
        } else if (spec.defaultValue() != null) {
            fields.put(name, new Field(spec, List.of(spec.name()), List.of(), name));
        }
    }

    private void translation(ColumnSpec spec, Derivation.Translate translate) {
        String name = spec.name().text();
        List<Located> reads = new ArrayList<>(List.of(translate.column()));
        if (translate.system() != null) {
            option(Field.system(name), "system", translate.system(), SqlType.TEXT);
            reads.add(new Located(Field.system(name), translate.system().position()));
        }
        String dictionary = translate.dictionary().text();
        List<Need> needs = new ArrayList<>(List.of(Need.whole(dictionary)));
        if (model.object(dictionary, translate.dictionary().position()) instanceof Dictionary parts
                && parts.translation() != null) {
            needs.add(Need.whole(Dataset.translationOf(dictionary)));
        }
        fields.put(name, new Field(spec, reads, needs, name));
    }

    private void lookup(ColumnSpec spec, Derivation.Lookup lookup) {
        String name = spec.name().text();
        String subject = dataset + "." + name;
        List<Derivation.Candidate> candidates = lookup.candidates().stream()
                .map(candidate -> withMatch(candidate, subject))
                .toList();
        List<Located> reads = new ArrayList<>();
        List<Need> needs = new ArrayList<>();
        for (Derivation.Candidate candidate : candidates) {
            ColumnRef target = candidate.target();
            List<Located> theirs = new ArrayList<>(List.of(new Located(target.column(), target.position())));
            for (Derivation.Pair pair : candidate.pairs()) {
                reads.add(pair.own());
                theirs.add(pair.other());
            }
            if (candidate.condition() != null) {
                reads.addAll(sql.side(candidate.condition(), "this", subject));
                theirs.addAll(sql.side(candidate.condition(), "that", subject));
            }
            if (candidate.at() != null) {
                requireVersions(target, candidate.at(), subject);
                option(Field.moment(name, needs.size()), "at", candidate.at(), SqlType.TIMESTAMP);
                reads.add(new Located(
                        Field.moment(name, needs.size()), candidate.at().position()));
            }
            reads.addAll(sql.columns(candidate.when(), subject));
            theirs.addAll(sql.columns(candidate.where(), subject));
            theirs.addAll(candidate.orderBy());
            needs.add(new Need(target.object(), theirs));
        }
        ColumnSpec matched = spec.derived(new Derivation.Lookup(candidates, lookup.firstValue(), lookup.refresh()));
        fields.put(name, new Field(matched, reads, needs, name));
    }

    private void requireVersions(ColumnRef target, Located at, String subject) {
        if (!(model.object(target.object(), target.position()) instanceof Dimension dimension
                && dimension.history().hasVersions())) {
            throw StarwrightException.model(
                    at.position(),
                    "%s: 'at' picks a version, but %s has no history.".formatted(subject, target.object()),
                    "Remove 'at', or look up a dimension that has 'history'.");
        }
    }

    private Derivation.Candidate withMatch(Derivation.Candidate candidate, String subject) {
        if (!candidate.pairs().isEmpty() || candidate.condition() != null) {
            return candidate;
        }
        String other = candidate.target().object();
        List<Relation> relations = model.relations().stream()
                .filter(relation -> joins(relation, dataset, other) || joins(relation, other, dataset))
                .toList();
        if (relations.size() != 1) {
            throw StarwrightException.model(
                    candidate.target().position(),
                    "%s has no 'match', and 'relations' has %s between %s and %s."
                            .formatted(subject, relations.isEmpty() ? "none" : relations.size(), dataset, other),
                    "Add match: { this column: that column }.");
        }
        Relation relation = relations.get(0);
        boolean forward = joins(relation, dataset, other);
        List<String> own = forward ? relation.fromColumns() : relation.toColumns();
        List<String> theirs = forward ? relation.toColumns() : relation.fromColumns();
        List<Derivation.Pair> pairs = IntStream.range(0, own.size())
                .mapToObj(i -> new Derivation.Pair(
                        new Located(own.get(i), relation.position()), new Located(theirs.get(i), relation.position())))
                .toList();
        return new Derivation.Candidate(
                candidate.target(),
                pairs,
                null,
                candidate.when(),
                candidate.where(),
                candidate.take(),
                candidate.orderBy(),
                candidate.at());
    }

    private static boolean joins(Relation relation, String from, String to) {
        return relation.from().equals(from) && relation.to().equals(to);
    }
}
