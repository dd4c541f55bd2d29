package org.starwright.semantic.publish;

import org.starwright.semantic.Formula;

/** A measure that a format cannot compute as {@code query} does. The message says why. */
final class Inexpressible extends RuntimeException {
    Inexpressible(String reason) {
        super(reason, null, false, false);
    }

    static Inexpressible of(Formula part) {
        String what = part instanceof Formula.Call call
                ? "the function " + call.function()
                : part instanceof Formula.Operation operation
                        ? "'"
                                + operation
                                        .pattern()
                                        .replace("%s", "")
                                        .replace("%%", "%")
                                        .strip() + "' in that place"
                        : ((Formula.Constant) part).text();
        return new Inexpressible("its formula uses " + what);
    }
}
