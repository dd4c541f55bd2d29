package org.starwright.semantic;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.error.StarwrightException;
import org.starwright.model.Annotation;
import org.starwright.sql.Sql;

/** Sees that the data bears out keys and {@code unique}. A check that has passed is not made again on the same rows. */
public final class DataChecks {
    private static final int MOST_SHOWN = 10;

    private final Engine engine;
    private final Versions versions;

    /**
     * A claim about the data.
     *
     * @param offenders a query of each value that breaks it, with a count
     * @param problem a pattern for the message, with a place for those values
     */
    private record Claim(Annotation annotation, String offenders, String problem, String counted, String hint) {}

    public DataChecks(Engine engine, Versions versions) {
        this.engine = engine;
        this.versions = versions;
    }

    public void check(SharedDimension dimension) {
        check(dimension.provider(), SharedDimension.subject(dimension.definition()), claims(dimension));
    }

    /** Checks a model's own attributes, and its shared dimensions. */
    public void check(SemanticModel model) {
        model.links().forEach(link -> check(link.dimension()));
        List<Claim> claims = new ArrayList<>();
        model.own().values().forEach(attributes -> addUnique(claims, attributes, model.provider()));
        check(model.provider(), SemanticModel.subject(model.definition()), claims);
    }

    private void check(Provider provider, String subject, List<Claim> claims) {
        if (claims.isEmpty()) {
            return;
        }
        String receipt = versions.of(provider.name()) + " " + Versions.digest(Sql.list(claims, Claim::offenders));
        if (receipt.equals(provider.state().details.get(subject))) {
            return;
        }
        for (Claim claim : claims) {
            List<Row> offenders = engine.query(claim.offenders() + " ORDER BY 1 NULLS FIRST LIMIT " + (MOST_SHOWN + 1));
            if (!offenders.isEmpty()) {
                String shown = Sql.list(
                        offenders.subList(0, Math.min(MOST_SHOWN, offenders.size())),
                        row -> "%s (%s %s)"
                                .formatted(
                                        row.get(0) == null ? "null" : "'" + row.text(0) + "'",
                                        claim.counted(),
                                        row.number(1)));
                throw StarwrightException.data(
                        claim.annotation().position(),
                        "%s: %s: %s%s."
                                .formatted(
                                        subject,
                                        claim.problem(),
                                        shown,
                                        offenders.size() > MOST_SHOWN ? ", and more" : ""),
                        claim.hint());
            }
        }
        provider.state().details.put(subject, receipt);
    }

    private static List<Claim> claims(SharedDimension dimension) {
        Provider provider = dimension.provider();
        List<Claim> claims = new ArrayList<>();
        for (Annotation key : Annotations.doing(dimension.definition().annotations(), Annotation.Action.KEY)) {
            claims.add(new Claim(
                    key,
                    "SELECT %1$s, count(*) FROM %2$s GROUP BY 1 HAVING count(*) > 1 OR %1$s IS NULL"
                            .formatted(Sql.name(dimension.key().name()), members(provider)),
                    "its key %s does not tell the rows of %s apart"
                            .formatted(dimension.key().name(), provider.name()),
                    "rows:",
                    provider.matching() != null && provider.matching().history()
                            ? "A member has several versions, so make %s the key."
                                    .formatted(provider.matching().surrogate())
                            : "Make a field the key that has another value in each row, or mend the data."));
        }
        addUnique(claims, dimension.attributes(), provider);
        return claims;
    }

    private static String members(Provider provider) {
        return provider.table()
                + provider.surrogate()
                        .map(key -> " WHERE " + Sql.name(key.name()) + " <> 0")
                        .orElse("");
    }

    private static void addUnique(List<Claim> claims, Attributes attributes, Provider provider) {
        for (Attributes.Hierarchy hierarchy : attributes.hierarchies()) {
            for (int depth = 1; depth < hierarchy.levels().size(); depth++) {
                Attribute level = hierarchy.levels().get(depth);
                if (level.annotation().flag(Annotation.Option.UNIQUE)) {
                    List<Attribute> path = hierarchy.levels().subList(0, depth + 1);
                    claims.add(new Claim(
                            level.annotation(),
                            ambiguous(path, members(provider)) + " AND value IS NOT NULL",
                            "%s has 'unique: true', but in %s some values stand under more than one %s"
                                    .formatted(
                                            level.name(),
                                            provider.name(),
                                            Sql.list(path.subList(0, depth), Attribute::name)),
                            "parents:",
                            "Remove 'unique', or mend the data."));
                }
            }
        }
    }

    /** A query of the lowest level's values that stand under several parents. */
    public static String ambiguous(List<Attribute> path, String rows) {
        return "SELECT value, count(*) FROM (SELECT DISTINCT %s AS value, %s FROM %s) paths GROUP BY value HAVING count(*) > 1"
                .formatted(
                        Sql.name(path.get(path.size() - 1).column().name()),
                        Sql.list(
                                IntStream.range(0, path.size() - 1).boxed().toList(),
                                depth -> Sql.name(path.get(depth).column().name()) + " AS above_" + depth),
                        rows);
    }
}
