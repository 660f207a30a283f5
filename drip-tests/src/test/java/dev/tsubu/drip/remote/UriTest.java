package dev.tsubu.drip.remote;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tsubu.drip.Drip;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UriTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            drip+http://127.0.0.1:1                          | has a token
            drip+http://user:hunter2@127.0.0.1:1             | no user
            drip+http://hunter2@127.0.0.1:1                  | :password@
            drip+http://:hunter2@127.0.0.1:1,127.0.0.1:2     | one host
            drip+http://:hunter2%0A@127.0.0.1:1              | visible ASCII
            drip+http://:hunter2/x@127.0.0.1:1               | %2F
            drip+http://:hunter2%@127.0.0.1:1                | %25
            drip+http://:hunter2@127.0.0.1:65536             | host[:port]
            drip+http://:hunter2@127.0.0.1:1?stream=a        | Unknown option 'stream'
            drip+redis://:hunter2@                           | host[:port]
            drip+redis://:hunter2@127.0.0.1:1,127.0.0.1:2    | drip+redis-cluster
            drip+redis://:hunter2@127.0.0.1:1/jobs           | number of a database
            drip+redis-cluster://:hunter2@127.0.0.1:1/2      | a cluster has only /0
            drip+redis://:hunter2@127.0.0.1:1?stream=        | 'stream' is a name
            drip+redis://:hunter2@127.0.0.1:1?stream=a}b     | without { or }
            """)
    void aMalformedUriIsRefusedWithItsCauseAndWithoutItsPassword(String uri, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Drip.open(uri))
                .withMessageContaining(cause)
                .withMessageNotContaining("hunter2");
    }
}
