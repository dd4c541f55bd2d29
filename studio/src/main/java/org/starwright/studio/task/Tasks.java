package org.starwright.studio.task;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.studio.edit.ProjectFolder;
import org.starwright.studio.web.Links;
import org.starwright.studio.web.Site;

/** The forms: each is shown with the change that it would make, and saves that once it has been checked. */
public final class Tasks {
    private static final String RUN = "run";

    private final Site site;
    private final ProjectFolder folder;
    private final Recent<Receipt> receipts = new Recent<>();
    private final Findings findings = new Findings();
    private final ReceiptPages receiptPages;

    public Tasks(Site site) {
        this.site = site;
        this.folder = new ProjectFolder(site.workspace().directory());
        this.receiptPages = new ReceiptPages(site, receipts, this::bench);
    }

    public void register() {
        site.navigation("Build", "/tasks");
        site.get("/tasks", this::index);
        site.route(HandlerType.PUT, "/tasks/upload", this::upload);
        Stream.concat(Stream.of(Listing.START), Listing.ALL.stream()).forEach(listing -> {
            site.get("/tasks/" + listing.path(), request -> open(request, listing));
            site.post("/tasks/" + listing.path(), request -> answer(request, listing));
        });
        receiptPages.register();
        new Editor(site, folder).register();
    }

    private Workbench bench() {
        return new Workbench(folder, site.workspace().options(), findings);
    }

    private void index(Context request) {
        if (site.workspace().hasModel()) {
            site.page(
                    request,
                    "Build",
                    "task/index.jte",
                    Map.of(
                            "groups",
                            Listing.ALL.stream()
                                    .collect(Collectors.groupingBy(
                                            Listing::group, LinkedHashMap::new, Collectors.toList()))));
        } else {
            site.redirect(request, "/tasks/start");
        }
    }

    private void upload(Context request) {
        if (request.req().getContentLengthLong() > (long) ProjectFolder.MOST_UPLOAD_GIGABYTES << 30) {
            throw new HttpResponseException(
                    HttpStatus.CONTENT_TOO_LARGE.getCode(),
                    String.valueOf(ProjectFolder.tooLarge().getMessage()));
        }
        String name = folder.upload(Objects.toString(request.queryParam("name"), ""), request.bodyInputStream());
        request.contentType("text/plain; charset=utf-8").result(name.getBytes(StandardCharsets.UTF_8));
    }

    private void open(Context request, Listing listing) {
        if (!listing.equals(Listing.START) && !site.workspace().hasModel()) {
            site.redirect(request, "/tasks/start");
            return;
        }
        Attempt attempt = new Attempt(listing.task(), request.queryParamMap(), bench());
        Map<String, Object> parameters = new HashMap<>(attempt.parameters());
        parameters.put("listing", listing);
        receipts.find(request.queryParam("after")).ifPresent(receipt -> parameters.put("receipt", receipt));
        site.page(request, listing.title(), "task/form.jte", parameters);
    }

    private void answer(Context request, Listing listing) {
        Attempt attempt = new Attempt(listing.task(), request.formParamMap(), bench());
        String action = request.formParam("do");
        Optional<Receipt> saved = action == null ? Optional.empty() : attempt.save();
        if (saved.isEmpty()) {
            site.fragment(request, "task/answer.jte", attempt.parameters());
            return;
        }
        Receipt receipt = saved.get();
        String id = receipts.add(receipt);
        Link sequel = receipt.proposal.sequel;
        if (sequel != null && !(RUN.equals(action) && receipt.isChange())) {
            site.redirect(request, Links.to(sequel.address(), "after", id));
        } else {
            site.redirect(
                    request,
                    Links.to(
                            "/tasks/done/" + id,
                            "busy",
                            RUN.equals(action) && !receiptPages.tryRun(receipt) ? "true" : null));
        }
    }
}
