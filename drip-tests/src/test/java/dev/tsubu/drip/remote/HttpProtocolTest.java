package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.support.Program;
import dev.tsubu.drip.support.Served;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server as a client in another language meets it. */
class HttpProtocolTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    Served served;

    @BeforeEach
    void start(@TempDir Path directory) {
        served = new Served(directory);
    }

    @Test
    void theManualsExamplesPrintWhatItSays() throws Exception {
        StringBuilder commands = new StringBuilder();
        StringBuilder expected = new StringBuilder();
        Pattern.compile("(?s)```console\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/drip-server.md")))
                .results()
                .flatMap(block -> block.group(1).lines())
                .forEach(line -> (line.startsWith("$ ") ? commands : expected)
                        .append(line.replaceFirst("^\\$ ", ""))
                        .append('\n'));
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", commands.toString());
        shell.environment()
                .putAll(Map.of("URL", "http://127.0.0.1:" + served.port(), "TOKEN", Served.TOKEN, "no_proxy", "*"));

        assertThat(Program.output(shell)).isNotEmpty().isEqualTo(expected.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            write       |                          | 400 | 'value' is missing
            write       | {"value": "v"}           | 400 | not name=value
            write       | value=100%               | 400 | % at byte 9 starts no escape
            write       | value=a&value=b          | 400 | 'value' is given more than once
            write       | value=v&tags=a           | 400 | 'tags' is unknown
            write       | value=v&tag=             | 400 | tag cannot be empty
            write       | value=v&tag=%FF          | 400 | 'tag' is not UTF-8
            write       | value=v&tag=%ED%A0%80    | 400 | 'tag' is not UTF-8
            write       | value=v&if=a:1           | 400 | 'if' needs a whole number
            write       | value=v&key=0            | 400 | A key is from 1
            write       | value=v&key=1&at=1       | 400 | 'at' cannot go with 'key'
            write?tag=a | value=v                  | 400 | not in the URL
            read        | after=1e3                | 400 | 'after' needs a whole number
            read        | n=0                      | 400 | 'n' is at least 1
            before      | tag=                     | 400 | tag cannot be empty
            fetch       |                          | 400 | 'key' is missing
            newest      |                          | 400 | 'tag' is missing
            scan        | descending=yes           | 400 | neither true nor false
            drop        | key=2&key=1              | 400 | 'key' must rise
            raise       | last=1&horizon=2         | 400 | Impossible horizon
            nothing     |                          | 404 | /v1/write
            """)
    void aMalformedRequestIsRefusedWithItsCause(String path, String body, int status, String cause) throws Exception {
        assertRefused(post(path, body == null ? "" : body), status, cause);
    }

    @Test
    void oneBadLineStopsAWholeBatch() throws Exception {
        assertRefused(post("write", "value=1\nvalue=2&tag="), 400, "tag cannot be empty");
    }

    @Test
    void batchesPastTheirLimitsAreRefused() throws Exception {
        assertRefused(post("write", "value=v\n".repeat(1_001)), 400, "at most 1000 entries");
        assertRefused(post("write", ("value=" + "v".repeat(3 << 20) + "\n").repeat(2)), 400, "4194304 bytes");
        assertRefused(post("newest", "tag=a&".repeat(600_000)), 400, "at most 524288 fields");
    }

    @Test
    void aBodyPastTheLimitIsRefusedBeforeItIsSent() throws Exception {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), served.port())) {
            socket.getOutputStream()
                    .write(bytes("POST /v1/write HTTP/1.1\r\nAuthorization: Bearer " + Served.TOKEN
                            + "\r\nContent-Length: 104857601\r\n\r\n"));
            socket.shutdownOutput();

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 413")
                    .contains("at most 104857600 bytes");
        }
    }

    @Test
    void everyRequestNeedsTheToken() throws Exception {
        assertRefused(
                send(HttpRequest.newBuilder(uri("bounds")).POST(HttpRequest.BodyPublishers.noBody())), 401, "token");
        assertRefused(send(HttpRequest.newBuilder(uri("nothing"))), 401, "token");
        assertRefused(
                send(request("write", "value=v").setHeader("Authorization", "Bearer " + Served.TOKEN + "x")),
                401,
                "token");
    }

    @Test
    void onlyPostIsTaken() throws Exception {
        assertRefused(send(request("bounds", "").GET()), 405, "POST");
    }

    @Test
    void absenceIsAnEmptyOk() throws Exception {
        HttpResponse<String> reply = post("fetch", "key=1");

        assertThat(reply.statusCode()).isEqualTo(200);
        assertThat(reply.body()).isEmpty();
    }

    @Test
    void aBatchMayHaveAnyLineEndsAndBlankLines() throws Exception {
        assertThat(post("write", "at=1&value=a+b\r\n\r\nat=1&value=é\r\n").body())
                .isEqualTo("key=1\nkey=2\n");
        assertThat(texts(served.local().head(9))).containsExactly("a b", "é");
    }

    @Test
    void pagesAreCappedByCountAndBySize() throws Exception {
        served.local().writeAll(Collections.nCopies(1_001, NewEntry.of(bytes("v"), "small")));
        served.local().writeAll(Collections.nCopies(6, NewEntry.of(bytes("v".repeat(1 << 20)), "large")));

        for (String path : List.of("read", "before")) {
            assertThat(post(path, "tag=small&n=5000").body().lines().count()).isEqualTo(1 + 1_000);
            assertThat(post(path, "tag=large").body().lines().count()).isEqualTo(1 + 4);
        }
    }

    private void assertRefused(HttpResponse<String> reply, int status, String cause) {
        assertThat(reply.body()).contains(cause);
        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(served.local().lastKey()).isZero();
    }

    private HttpResponse<String> post(String path, String body) throws Exception {
        return send(request(path, body));
    }

    private HttpRequest.Builder request(String path, String body) {
        return HttpRequest.newBuilder(uri(path))
                .header("Authorization", "Bearer " + Served.TOKEN)
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    private URI uri(String path) {
        return URI.create("http://127.0.0.1:" + served.port() + "/v1/" + path);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
