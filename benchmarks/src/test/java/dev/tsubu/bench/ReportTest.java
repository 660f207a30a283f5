package dev.tsubu.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void pageAndChartShowThePublishedResults() throws IOException {
        Path root = Path.of("..");
        Map<String, SuiteResult> results = Report.published(root);
        String page = Files.readString(root.resolve(Report.PAGE));

        assertThat(page).isEqualTo(Report.page(page, results));
        assertThat(Files.readString(root.resolve(Report.CHART))).isEqualTo(Chart.svg(results));
    }
}
