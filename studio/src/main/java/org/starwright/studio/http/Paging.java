package org.starwright.studio.http;

import io.javalin.http.Context;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.report.Grid;
import org.starwright.report.QueryLimits;
import org.starwright.report.RowPage;
import org.starwright.studio.web.Answers;
import org.starwright.studio.web.Parameters;

/** The part of a list that a request asks for. */
record Paging(long offset, int limit) {
    private static final int USUAL_LIMIT = 1000;

    static Paging of(Context request) {
        return new Paging(Parameters.number(request, "offset", 0, 0, Integer.MAX_VALUE), (int)
                Parameters.number(request, "limit", USUAL_LIMIT, 1, QueryLimits.DEFAULT.rows()));
    }

    /** The answer, of a list that is held whole. */
    Map<String, @Nullable Object> slice(Grid grid) {
        return answer(new RowPage(grid.slice(offset, limit), grid.rows().size(), false));
    }

    Map<String, @Nullable Object> answer(RowPage page) {
        return Answers.object(
                "total", page.total(), "offset", offset, "items", page.grid().named());
    }
}
