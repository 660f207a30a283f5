package dev.tsubu.memcached.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.testkit.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UriTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.memcached();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            memcached://HOST?hash=crc             | ketama, perl or perl-ketama
            memcached://HOST?maxRowBytes=1m       | maxRowBytes must be a number
            memcached://HOST?maxRowBytes=0        | from 1 to 16777216
            memcached://HOST?maxRowBytes=16777217 | from 1 to 16777216
            memcached://me:secret@HOST            | takes no user or password
            memcached://HOST/0                    | takes no path
            memcached:                            | missing or malformed
            tyrant://HOST,HOST                    | takes one host
            kumofs://HOST,HOST                    | takes one host
            kumofs://HOST?expiry=yes              | true or false
            """)
    void mistakeIsNamed(String uri, String message) {
        assertThatThrownBy(() -> open(uri))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            memcached://HOST,HOST/            | 1047552  | [INSERT, COMPARE_AND_SET, COMPARE_AND_DELETE, EXPIRY, FLAGS]
            memcached://HOST?maxRowBytes=5000 | 5000     | [INSERT, COMPARE_AND_SET, COMPARE_AND_DELETE, EXPIRY, FLAGS]
            tyrant://HOST                     | 16777216 | [INSERT]
            kumofs://HOST                     | 16777216 | [COMPARE_AND_SET]
            kumofs://HOST?expiry=true         | 16777216 | [COMPARE_AND_SET, EXPIRY]
            """)
    void storeDeclaresOnlyWhatItCanDo(String uri, int maxValueBytes, String capabilities) {
        try (Client client = open(uri)) {
            assertThat(client.driver().maxValueBytes()).isEqualTo(maxValueBytes);
            assertThat(client.driver().capabilities()).hasToString(capabilities);
        }
    }

    private static Client open(String uri) {
        return Client.open(uri.replace("HOST", "127.0.0.1:" + SERVER.port()));
    }
}
