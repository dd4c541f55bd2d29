import com.fasterxml.jackson.jr.ob.JSON;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mondrian.olap.Connection;
import mondrian.olap.Cube;
import mondrian.olap.Dimension;
import mondrian.olap.DriverManager;
import mondrian.olap.Hierarchy;
import mondrian.olap.Level;
import mondrian.olap.Member;
import mondrian.olap.Result;
import mondrian.olap.Util;
import mondrian.rolap.RolapMember;
import mondrian.rolap.RolapUtil;

/** Loads a schema, and asks for every level with every visible measure. Arguments: folder, output, JDBC URL and driver. */
public class AskMondrian {
    private static final String ROW_COUNT = "<Measure name='Row count' aggregator='count' visible='false'/>";

    public static void main(String[] arguments) throws Exception {
        Util.PropertyList properties = new Util.PropertyList();
        properties.put("Provider", "mondrian");
        String schema = Files.readString(new File(arguments[0]).listFiles()[0].toPath());
        properties.put("CatalogContent", schema.replaceAll("(?s)(<Cube .*?)(<Measure )", "$1" + ROW_COUNT + "$2"));
        properties.put("Jdbc", arguments[2]);
        properties.put("JdbcDrivers", arguments[3]);
        Connection connection = DriverManager.getConnection(properties, null);
        List<Object> answers = new ArrayList<>();
        for (Cube cube : connection.getSchema().getCubes()) {
            List<Member> measures = cube.getSchemaReader(null).withLocus()
                    .getLevelMembers(cube.getDimensions()[0].getHierarchies()[0].getLevels()[0], true).stream()
                    .filter(measure -> !Boolean.FALSE.equals(measure.getPropertyValue("$visible")))
                    .toList();
            answers.add(ask(connection, cube, measures, null, List.of()));
            for (Dimension dimension : cube.getDimensions()) {
                if (dimension.isMeasures() || !dimension.isVisible()) {
                    continue;
                }
                for (Hierarchy hierarchy : dimension.getHierarchies()) {
                    List<List<String>> path = new ArrayList<>();
                    for (Level level : hierarchy.getLevels()) {
                        if (!level.isAll()) {
                            path.add(List.of(dimension.getName(), level.getName()));
                            answers.add(ask(connection, cube, measures, level, List.copyOf(path)));
                        }
                    }
                }
            }
        }
        JSON.std.write(answers, new File(arguments[1]));
        System.exit(0);
    }

    private static Object ask(Connection connection, Cube cube, List<Member> measures, Level level, List<List<String>> by) {
        String columns = String.join(", ", measures.stream().map(Member::getUniqueName).toList());
        // A formula may have a value where there are no rows, so the count of rows decides what is empty.
        String rows = level == null ? "" : ", Filter(" + level.getUniqueName() + ".Members, [Measures].[Row count] > 0) ON 1";
        Result result = connection.execute(connection.parseQuery("SELECT {" + columns + "} ON 0" + rows + " FROM " + cube.getUniqueName()));
        List<Object> table = new ArrayList<>();
        int count = level == null ? 1 : result.getAxes()[1].getPositions().size();
        for (int row = 0; row < count; row++) {
            List<String> cells = new ArrayList<>();
            Member member = level == null ? null : result.getAxes()[1].getPositions().get(row).get(0);
            for (; member != null && !member.isAll(); member = member.getParentMember()) {
                Object key = ((RolapMember) member).getKey();
                cells.add(0, key == RolapUtil.sqlNullValue ? null : key.toString());
            }
            for (int column = 0; column < measures.size(); column++) {
                Object value = result.getCell(level == null ? new int[] {column} : new int[] {column, row}).getValue();
                cells.add(value == null ? null : value.toString());
            }
            table.add(cells);
        }
        return Map.of("model", cube.getName(), "by", by, "measures", measures.stream().map(Member::getName).toList(), "rows", table);
    }
}
