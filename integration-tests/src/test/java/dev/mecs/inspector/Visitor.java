package dev.mecs.inspector;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;

/** Asks an inspector as its page does. */
public record Visitor(URI url) {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** The form is names and values in turn. */
    public HttpResponse<String> post(String route, String... form) throws IOException, InterruptedException {
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < form.length; i++) {
            body.append(URLEncoder.encode(form[i], StandardCharsets.UTF_8)).append(i % 2 == 0 ? '=' : '&');
        }
        return post(route, body.toString().getBytes(StandardCharsets.UTF_8));
    }

    HttpResponse<String> post(String route, byte[] body) throws IOException, InterruptedException {
        return CLIENT.send(
                HttpRequest.newBuilder(url.resolve(route))
                        .header("Origin", "http://" + url.getAuthority())
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** The answer to a request without a body, with headers that no HTTP client would send. */
    String raw(String method, String path, String... headers) throws IOException {
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            String request = method + " " + path + " HTTP/1.1\r\nConnection: close\r\nContent-Length: 0\r\n"
                    + String.join("\r\n", headers) + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
