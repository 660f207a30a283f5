package dev.tsubu.it.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.it.codec.Models.FileMeta;
import org.junit.jupiter.api.Test;

class GoldenBytesTest {
    @Test
    void fileMetaTakesFiveBytes() {
        FileMeta row = new FileMeta("dankogai", 1, 5, null);
        try (Mapper mapper = Mapper.open("memory:")) {
            Models_FileMetaTable files = Models_FileMetaTable.open(mapper);
            files.put(row);
            assertThat(files.get("dankogai")).contains(row);
        }
        assertThat(Models_FileMetaTable.SCHEMA.encode(row)).asHexString().isEqualTo("8202010305");
    }
}
