package dev.tsubu.drip.remote;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tsubu.drip.Drip;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UriTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            drip+http://HOST                      | has a token
            drip+http://user:hunter2@HOST         | no user
            drip+http://:hunter2@HOST,HOST        | one host
            drip+http://:hunter2%0A@HOST          | visible ASCII
            drip+http://:hunter2/x@HOST           | %2F
            drip+http://:hunter2%@HOST            | %25
            drip+http://:hunter2@127.0.0.1:65536  | host[:port]
            drip+http://:hunter2@HOST?stream=a    | Unknown option 'stream'
            drip+redis://:hunter2@                | host[:port]
            drip+redis://:hunter2@HOST,HOST       | drip+redis-cluster
            drip+redis://:hunter2@HOST/jobs       | number of a database
            drip+redis-cluster://:hunter2@HOST/2  | only database 0
            drip+redis://hunter2@HOST?master=m    | needs the scheme drip+redis-sentinel
            drip+redis-sentinel://hunter2@HOST    | must name the master
            drip+redis://:hunter2@HOST?stream=    | stream must be a name
            drip+redis://:hunter2@HOST?stream=a}b | without { or }
            """)
    void aMalformedUriIsRefusedWithItsCauseAndWithoutItsPassword(String uri, String cause) throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Drip.open(uri.replace("HOST", "127.0.0.1:" + listener.getLocalPort())))
                    .withMessageContaining(cause)
                    .withMessageNotContaining("hunter2");
        }
    }
}
