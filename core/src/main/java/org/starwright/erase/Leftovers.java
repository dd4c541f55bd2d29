package org.starwright.erase;

import java.util.List;
import org.starwright.error.StarwrightException;
import org.starwright.export.ExportLedger;
import org.starwright.model.Model;
import org.starwright.model.StoredDimension;
import org.starwright.model.read.MetastoreReader;
import org.starwright.row.RunContext;
import org.starwright.semantic.Resolver;
import org.starwright.target.Deliveries;

/** Names the copies that the project once made and no longer keeps up, so that an erasure cannot reach them. */
final class Leftovers {
    private Leftovers() {}

    static void warn(RunContext context) {
        Model model = context.catalog().model();
        String mend = ", so it is as it was. Remove this person from it.";
        new ExportLedger(context.engine())
                .abandoned(model)
                .forEach(file -> context.warn(file + " was exported once and is no longer in 'exports'" + mend));
        Deliveries.abandoned(model, context.engine())
                .forEach(table -> context.warn(table + " was filled once and is no longer under 'into'" + mend));
        MetastoreReader metastore =
                new MetastoreReader(model.directory(), model.semantics().metastore());
        List<StoredDimension> saved = List.of();
        try {
            saved = metastore.all();
        } catch (StarwrightException unreadable) {
            // Another project's file must not stand in the way of an erasure.
            context.warn(
                    "The metastore was not searched for members that have left the model. " + unreadable.getMessage());
        }
        for (StoredDimension stored : saved) {
            if (stored.version() != null
                    && !metastore.isForeign(stored)
                    && Resolver.named(
                                    Resolver.dimensions(model),
                                    stored.definition().name().text())
                            .isEmpty()) {
                context.warn(stored.members() + " holds a shared dimension that has left the model" + mend);
            }
        }
    }
}
