package dev.tsubu;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapperTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "localhost              | starts with a scheme",
                "mongo://:hunter2@h     | the known ones are memory",
                "redis://:hunter2@h     | add the artifact dev.tsubu:tsubu-driver-redis",
                "kumofs://h             | add the artifact dev.tsubu:tsubu-driver-memcached",
                "drip:data              | add the artifact dev.tsubu:tsubu-driver-drip",
                "memory:?timout=1s      | the known ones are format, like, namespace, timeout",
                "memory:?timeout=2      | such as 500ms",
                "memory:?timeout=0s     | above zero",
                "memory:?format=json    | data-model",
                "memory:?like=redis     | must be memcached",
                "memory:?namespace=a%20 | no space",
                "memory:?like=a&like=b  | twice",
                "memory:?hunter2        | name=value",
                "memory:?like=hunter2%  | %25",
                "memory://host          | no host",
            })
    void badUriIsRefusedWithItsCauseAndWithoutItsPassword(String uri, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mapper.open(uri))
                .withMessageContaining(cause)
                .withMessageNotContaining("hunter2")
                .withNoCause();
    }

    @Test
    void closedMapperIsUnavailable() {
        Mapper mapper = Mapper.open(" MEMORY:?timeout=500ms&namespace=shop/\n");
        mapper.ping();

        mapper.close();
        mapper.close();

        assertThatThrownBy(mapper::ping).isInstanceOf(StoreUnavailableException.class);
    }
}
