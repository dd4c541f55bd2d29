package org.starwright.source.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Workers;
import org.starwright.source.Part;
import org.starwright.source.part.FileFormat;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Pass;

/** JSON and JSON Lines. Each object is a row, and the columns are the keys of all of them. */
public final class JsonFormat implements FileFormat {
    @Override
    public Set<String> extensions() {
        return Set.of("json", "jsonl", "ndjson");
    }

    @Override
    public Part open(FileRequest request, Engine engine) {
        return openAll(List.of(request), engine).get(0);
    }

    @Override
    public List<Part> openAll(List<FileRequest> requests, Engine engine) {
        Workers workers = engine.files().workers(FileRequest.bytes(requests));
        List<JsonShape> shapes = workers.run(requests.stream()
                .<Workers.Task<JsonShape>>map(request -> () -> JsonShape.of(request))
                .toList());
        SortedMap<Integer, JsonPart> unread = new TreeMap<>();
        List<JsonKeys> keys = new ArrayList<>();
        for (int index = 0; index < requests.size(); index++) {
            unread.put(index, new JsonKeys().part(requests.get(index), shapes.get(index)));
            keys.add(new JsonKeys());
        }
        Pass<List<JsonKeys>> pass = new Pass<>(
                workers,
                route -> route.read((leg, rows) -> JsonKeys.of(((JsonPart) leg.part()).request(), (JsonRecords) rows)));
        for (Pass.Result<List<JsonKeys>> share : pass.over(unread)) {
            for (int leg = 0; leg < share.legs().size(); leg++) {
                keys.get(share.legs().get(leg).index()).add(share.value().get(leg));
            }
        }
        return IntStream.range(0, requests.size())
                .<Part>mapToObj(index -> keys.get(index).part(requests.get(index), shapes.get(index)))
                .toList();
    }
}
