package org.starwright.studio.diagram;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.GreedySwitchType;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import org.starwright.studio.diagram.Layout.Arrow;
import org.starwright.studio.diagram.Layout.Point;

/** Lays boxes out in layers, and remembers the results. */
final class Layouts {
    private static final int MOST_REMEMBERED = 200;
    private static final Map<List<Object>, Layout> REMEMBERED = new HashMap<>();

    /** Above this many boxes, an untangled drawing would take too long. */
    private static final int MOST_UNTANGLED = 80;

    private static final int NARROWEST_GAP = 44;
    private static final int WIDEST_GAP = 130;
    private static final int ARROWHEAD = 6;

    static {
        LayoutMetaDataService.getInstance();
    }

    private Layouts() {}

    static synchronized Layout of(List<Point> sizes, List<Arrow> arrows) {
        if (REMEMBERED.size() > MOST_REMEMBERED) {
            REMEMBERED.clear();
        }
        return REMEMBERED.computeIfAbsent(List.of(sizes, arrows), shape -> compute(sizes, arrows));
    }

    private static Layout compute(List<Point> sizes, List<Arrow> arrows) {
        int gap = Math.min(WIDEST_GAP, NARROWEST_GAP + arrows.size());
        ElkNode graph = graph(sizes.size() > MOST_UNTANGLED, gap);
        List<ElkNode> nodes = new ArrayList<>();
        for (Point size : sizes) {
            ElkNode node = ElkGraphUtil.createNode(graph);
            node.setDimensions(size.x(), size.y());
            nodes.add(node);
        }
        List<ElkEdge> edges = arrows.stream()
                .map(arrow -> ElkGraphUtil.createSimpleEdge(nodes.get(arrow.from()), nodes.get(arrow.to())))
                .toList();
        new LayeredLayoutProvider().layout(graph, new BasicProgressMonitor());
        return new Layout(
                point(graph.getWidth(), graph.getHeight()),
                nodes.stream().map(node -> point(node.getX(), node.getY())).toList(),
                IntStream.range(0, edges.size())
                        .mapToObj(index -> new Layout.Route(
                                arrows.get(index),
                                path(edges.get(index).getSections().get(0), gap)))
                        .toList());
    }

    /** All arrows turn at the middle of the gap between two layers, where a curve then takes the place of each jog. */
    private static ElkNode graph(boolean isLarge, int gap) {
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
        graph.setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false);
        graph.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 14.0);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, (double) gap);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, gap / 2.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 0.0);
        if (isLarge) {
            graph.setProperty(LayeredOptions.THOROUGHNESS, 1);
            graph.setProperty(LayeredOptions.CROSSING_MINIMIZATION_GREEDY_SWITCH_TYPE, GreedySwitchType.OFF);
            graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 2.0);
        }
        return graph;
    }

    private static String path(ElkEdgeSection section, int gap) {
        Point start = point(section.getStartX(), section.getStartY());
        Point end = point(section.getEndX(), section.getEndY());
        List<Point> bends = section.getBendPoints().stream()
                .map(bend -> point(bend.getX(), bend.getY()))
                .toList();
        int reach = Integer.signum(end.x() - start.x()) * (gap / 2 - ARROWHEAD);
        StringBuilder path = new StringBuilder("M" + start.x() + " " + start.y());
        int y = start.y();
        for (int index = 0; index < bends.size(); index++) {
            Point bend = bends.get(index);
            if (index + 1 == bends.size() || bends.get(index + 1).x() != bend.x()) {
                path.append("H%1$sC%2$s %3$s %2$s %4$s %5$s %4$s"
                        .formatted(bend.x() - reach, bend.x(), y, bend.y(), bend.x() + reach));
                y = bend.y();
            }
        }
        return path + "L" + end.x() + " " + end.y();
    }

    private static Point point(double x, double y) {
        return new Point((int) Math.round(x), (int) Math.round(y));
    }
}
