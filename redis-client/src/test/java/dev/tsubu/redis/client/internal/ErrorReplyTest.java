package dev.tsubu.redis.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorReplyTest {
    private static final String DIGEST = "0123456789abcdef0123456789abcdef01234567";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ERR Error running script (call to f_DIGEST): @user_script:2: @user_script: 2: -READONLY No writes. | READONLY No writes.
            ERR Error running script (call to f_DIGEST): @user_script:2: @user_script: 2: -OOM Over 'maxmemory'. | OOM Over ...
            ERR Error running script (call to f_DIGEST): @user_script:1: WRONGTYPE Not a string | WRONGTYPE Not a string
            READONLY No writes. script: DIGEST, on @user_script:2. | READONLY No writes.
            ERR unknown command `SET`, with args beginning with: `READONLY` | ERR unknown command ...
            """)
    void errorOfAScriptReadsAlikeOnRedis6And7(String sent, String read) {
        ErrorReply error = new ErrorReply(sent.replace("DIGEST", DIGEST));

        assertThat(error).hasToString(read);
        assertThat(read).startsWith(error.code() + " ");
    }
}
