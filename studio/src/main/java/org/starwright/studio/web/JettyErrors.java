package org.starwright.studio.web;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Answers in JSON what Jetty refuses before any route sees it, such as an address that is too long. */
final class JettyErrors implements Request.Handler {
    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Problem problem = Problem.of(response.getStatus(), HttpStatus.getMessage(response.getStatus()) + ".");
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, Answers.TYPE);
        response.write(true, ByteBuffer.wrap(Answers.text(problem.json()).getBytes(StandardCharsets.UTF_8)), callback);
        return true;
    }
}
