package org.starwright.studio.diagram;

import java.util.List;

/** Where a diagram's boxes stand and its arrows run. */
public record Layout(Point size, List<Point> corners, List<Route> routes) {
    /** A place or a size. */
    public record Point(int x, int y) {}

    /** From one box to another, by their numbers. */
    public record Arrow(int from, int to) {}

    /** The path is in SVG's spelling. */
    public record Route(Arrow arrow, String path) {}
}
