package dev.tsubu.memcached;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opening does no I/O, so none of these hosts is ever looked up. */
class UriTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            memcached://h?hash=crc                | ketama, perl or perl-ketama
            memcached://h?maxRowBytes=1m          | maxRowBytes must be a number
            memcached://h?maxRowBytes=0           | from 1 to 16777216
            memcached://h?maxRowBytes=16777217    | from 1 to 16777216
            memcached://me:secret@h               | takes no user or password
            memcached://h/0                       | takes no path
            memcached:                            | missing or malformed
            tyrant://a,b                          | takes one host
            kumofs://a,b                          | takes one host
            kumofs://h?expiry=yes                 | true or false
            """)
    void mistakeIsNamed(String uri, String message) {
        assertThatThrownBy(() -> Client.open(uri))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            memcached://a,b/               | 1047552  | [INSERT, COMPARE_AND_SET, COMPARE_AND_DELETE, EXPIRY, FLAGS]
            memcached://h?maxRowBytes=5000 | 5000     | [INSERT, COMPARE_AND_SET, COMPARE_AND_DELETE, EXPIRY, FLAGS]
            tyrant://h                     | 16777216 | [INSERT]
            kumofs://h                     | 16777216 | [COMPARE_AND_SET]
            kumofs://h?expiry=true         | 16777216 | [COMPARE_AND_SET, EXPIRY]
            """)
    void storeDeclaresOnlyWhatItCanDo(String uri, int maxValueBytes, String capabilities) {
        try (Client client = Client.open(uri)) {
            assertThat(client.driver().maxValueBytes()).isEqualTo(maxValueBytes);
            assertThat(client.driver().capabilities()).hasToString(capabilities);
        }
    }
}
