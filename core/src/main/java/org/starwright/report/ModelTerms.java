package org.starwright.report;

import java.util.List;

/** The names that a {@link Question} may use, without the hidden ones. */
public record ModelTerms(String name, List<String> attributes, List<String> measures) {}
