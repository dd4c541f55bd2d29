import io.javalin.Javalin;

/** The baseline for translation. It runs from source, on the studio's own libraries. */
public class EmptyRoute {
    public static void main(String[] arguments) {
        Javalin server = Javalin.create(config -> config.routes.get("/api/dictionaries/{name}/translate", request -> {}));
        System.out.println("http://127.0.0.1:" + server.start("127.0.0.1", 0).port() + "/?token=none");
    }
}
