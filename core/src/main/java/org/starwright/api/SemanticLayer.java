package org.starwright.api;

import org.starwright.model.Model;

/** A project's shared dimensions and models. */
public final class SemanticLayer {
    SemanticLayer(Model model, Warehouse warehouse) {}
}
