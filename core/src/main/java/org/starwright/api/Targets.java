package org.starwright.api;

import org.starwright.model.Model;

/** A project's target databases. */
public final class Targets {
    Targets(Model model, Warehouse warehouse) {}
}
