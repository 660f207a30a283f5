package dev.tsubu.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * All that one run of a suite measured. A results file maps the names of suites to these.
 *
 * @param pinned whether client and servers had {@link Cores} of their own
 */
public record SuiteResult(Effort effort, String machine, boolean pinned, List<Ratio> ratios, List<Figure> figures) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(SerializationFeature.INDENT_OUTPUT)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    /** Reads a results file. */
    public static Map<String, SuiteResult> readAll(Path file) {
        return JSON.readValue(file, new TypeReference<LinkedHashMap<String, SuiteResult>>() {});
    }

    /** Replaces this suite's results in a file, and keeps those of the others. */
    void save(String suite, Path file) throws IOException {
        Map<String, SuiteResult> all = Files.exists(file) ? readAll(file) : new LinkedHashMap<>();
        all.put(suite, this);
        Files.writeString(file, JSON.writeValueAsString(all) + "\n");
    }

    /** Returns the ratios of each work, in the order of the run. */
    Map<String, List<Ratio>> byWork() {
        return ratios.stream().collect(Collectors.groupingBy(Ratio::work, LinkedHashMap::new, Collectors.toList()));
    }

    static String thisMachine() throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        String processor = (Files.exists(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(System.getProperty("os.arch"));
        return Cores.count() + " cores of " + processor + ", " + System.getProperty("os.name") + ", JDK "
                + System.getProperty("java.version");
    }
}
