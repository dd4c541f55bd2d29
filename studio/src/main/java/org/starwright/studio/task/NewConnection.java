package org.starwright.studio.task;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;
import org.starwright.init.DatabaseRequest;
import org.starwright.model.Secrets;

/** The controls for a database that the model does not know yet. Nothing connects until the user asks. */
final class NewConnection {
    private NewConnection() {}

    /** Empty until the user has pressed Connect with these very settings. */
    static Optional<DatabaseRequest> ask(Form form) {
        Control address = form.field("url", "JDBC URL")
                .required()
                .hint("Such as jdbc:postgresql://localhost/shop or jdbc:sqlite:shop.db.");
        String url = address.text("");
        String user = form.field("user", "User").text("");
        Control secret = form.field("variable", "Password variable")
                .hint("The environment variable that holds the password, which is never written into the model.");
        String variable = secret.text("");
        boolean pressed = form.field("connect", "Connect").button();
        String settings = Form.name("settings", url, user, variable);
        boolean connects = !url.isEmpty() && (pressed || form.sent("connected").equals(settings));
        // Text that may be a password is not sent back. The browser still shows what was typed.
        if (Secrets.hasPassword(url)) {
            address.withhold();
        }
        secret.withhold();
        if (connects && (!url.startsWith("jdbc:") || Secrets.hasPassword(url))) {
            throw StarwrightException.model(
                    null,
                    "The URL must start with jdbc: and hold no password, since it is written into the model.",
                    "Put the password into an environment variable, and name that.");
        }
        if (connects && !variable.isEmpty() && !(variable.matches("\\w+") && System.getenv(variable) != null)) {
            throw StarwrightException.model(
                    null,
                    "The password variable is not set where the studio runs.",
                    "Give the variable's name, and not the password. Set it before you start 'starwright serve'.");
        }
        form.field("connected", "Connect").required().show(Control.Kind.HIDDEN, connects ? settings : "");
        return Optional.of(new DatabaseRequest(url, orNull(user), orNull(variable), null, List.of()))
                .filter(request -> connects);
    }

    static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
