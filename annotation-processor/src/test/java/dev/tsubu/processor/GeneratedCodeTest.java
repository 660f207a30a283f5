package dev.tsubu.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that tempt a generator into code that is wrong, or does not compile. Each must compile with no warning. */
class GeneratedCodeTest {
    private static final String IMPORTS = """
            import dev.tsubu.annotations.*;
            import java.util.*;
            import org.jspecify.annotations.*;
            """;

    @TempDir
    Path folder;

    private final List<Path> sources = new ArrayList<>();

    @Test
    void columnsMayBeNamedAsGeneratedCodeNamesThings() throws Exception {
        source("app.Row", """
                @Model record Row(@Key String key, @Key int parts, String row, String in, String out, String build,
                        int column, int left, int entries, int size, int at, byte[] bytes, String value, String e,
                        @Index String builder, @Unique String SCHEMA, List<String> values, String java, String dev,
                        String keyValue, boolean keySeen, String record, String yield, String $dollar, String 名前) {}
                """);

        assertRoundTrip("app", "RowTable", """
                RowTable.builder().key("k").parts(1).row("r").in("i").out("o").build("b").column(2).left(3).entries(4)
                        .size(5).at(6).value("v").keyValue("kv").keySeen(true).yield("y").$dollar("$").名前("名").build()
                """, "new RowTable.Key(\"k\", 1)");
    }

    @Test
    void typesMayBeNamedAsThoseThatGeneratedCodeUses() throws Exception {
        List<String> names = List.of(
                "Table",
                "String",
                "Object",
                "Long",
                "Exception",
                "Override",
                "Schema",
                "Mapper",
                "Codec",
                "RowReader",
                "RowWriter",
                "RowCodec",
                "Builder",
                "List",
                "Optional",
                "Query",
                "Nullable",
                "SuppressWarnings");
        for (String name : names) {
            source("app." + name, "@Embeddable record " + name + "(int x) {}");
        }
        source("app.Row", """
                @Model record Row(@Key long id, @Index java.lang.String text, @Unique java.util.Optional<Integer> n,
                        java.util.List<String> strings, %s) {}
                """.formatted(
                        names.stream().map(name -> name + " a" + name).collect(Collectors.joining(", "))));

        assertRoundTrip("app", "RowTable", """
                RowTable.builder().id(1).text("t").aTable(new Table(2)).strings(java.util.List.of(new String(3))).build()
                """, "1L");
    }

    @Test
    void typeThatIsNoColumnMayHideOneOfJavaLang() throws Exception {
        source("app.String", "class String {}");
        source("app.Row", "@Model record Row(@Key int id) {}");

        assertRoundTrip("app", "RowTable", "new Row(1)", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Key", "Builder", "RowCodec", "Table", "Row"})
    void modelMayBeNamedAsAPartOfItsTable(String name) throws Exception {
        source(
                "app." + name,
                "@Model record %s(@dev.tsubu.annotations.Key int a, @dev.tsubu.annotations.Key int b) {}"
                        .formatted(name));

        assertRoundTrip("app", name + "Table", "new " + name + "(1, 2)", "new " + name + "Table.Key(1, 2)");
    }

    @Test
    void packageMayBeNamedAsAVariable() throws Exception {
        source("in.shop.Kind", "public enum Kind { A }");
        source("in.mall.Kind", "public enum Kind { B }");
        source("in.Row", """
                @Model record Row(@Key int id, @Default("A") in.shop.Kind one, @Default("B") in.mall.Kind two) {}
                """);

        assertRoundTrip("in", "RowTable", "RowTable.builder().build()", "0");
    }

    @Test
    void modelMayBeInTheUnnamedPackage() throws IOException {
        source("Row", "@Model record Row(@Key int id) {}");

        assertThat(compile().output().resolve("RowTable.class")).exists();
    }

    @Test
    void usersTextStaysText() throws Exception {
        String text = "\"\\\"); } /* \\\\u0022 */ $L $$ %s \\r\\n\\t\\0 \\u2028 é😀 # \\\\\"";
        source("app.Row", """
                @Model record Row(@Key int id, @Column(name = %1$s) @Default(%1$s) @Unique String text, Kind kind) {
                    enum Kind { @Column(name = %1$s) A }
                }
                """.formatted(text));
        check("app", """
                try (dev.tsubu.Mapper mapper = dev.tsubu.Mapper.open("memory:")) {
                    RowTable rows = RowTable.open(mapper);
                    Row row = rows.put(new Row(1, RowTable.SCHEMA.decode(1, new byte[] {(byte) 0x80}).text(), Row.Kind.A));
                    String stored = new String(RowTable.SCHEMA.encode(row), java.nio.charset.StandardCharsets.UTF_8);
                    return List.of(
                            rows.findByText(%1$s).equals(Optional.of(row)),
                            stored.split(java.util.regex.Pattern.quote(%1$s), -1).length - 1);
                }
                """.formatted(text));

        Compilation compilation = compile();

        assertThat(compilation.call("app.Check")).isEqualTo(List.of(true, 3));
        assertThat(compilation.generated("app/RowTable.java")).isASCII();
    }

    @Test
    void deprecatedAndHiddenTypesCauseNoWarning() throws IOException {
        source("app.Row", """
                @Model @SuppressWarnings({"deprecation", "removal"})
                public record Row(@Key int id, @Deprecated String old, Part part, other.Kind kind) {}
                """);
        source("app.Part", "@Embeddable @Deprecated(forRemoval = true) record Part(int x) {}");
        source("other.Kind", "public enum Kind { @Deprecated A }");

        compile();
    }

    @Test
    void widestRecordCompiles() throws Exception {
        String columns = IntStream.range(1, 250)
                .mapToObj(i -> "@Default(\"" + "x".repeat(300) + "\") String column" + i)
                .collect(Collectors.joining(", "));
        source("app.Row", "@Model record Row(@Key int id, " + columns + ") {}");
        check("app", "return RowTable.SCHEMA.decode(RowTable.SCHEMA.encode(RowTable.builder().id(7).build())).id();");

        assertThat(compile().call("app.Check")).isEqualTo(7);
    }

    @Test
    void keyOfAClassMayBeNamedAsNoRecordComponentCan() throws Exception {
        source("app.Row", "@Model class Row { @Key int wait; @Key int hashCode; }");
        check("app", "return RowTable.SCHEMA.decode(new RowTable.Key(1, 2), new byte[] {(byte) 0x80}).hashCode;");

        assertThat(compile().call("app.Check")).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void waitsForATypeThatAnotherProcessorGenerates(boolean oursFirst) throws Exception {
        source("app.Generate", "@interface Generate {}");
        source("app.Row", "@Generate @Model record Row(@Key int id, List<Generated> parts) {}");
        roundTrip("app", "RowTable", "new Row(1, List.of(new Generated(2)))", "1");
        List<Processor> processors = new ArrayList<>(List.of(new Generator()));
        processors.add(oursFirst ? 0 : 1, new TsubuProcessor());

        assertThat(Compilation.of(sources, folder.resolve("out"), processors)
                        .clean()
                        .call("app.Check"))
                .isEqualTo(true);
    }

    @Test
    void waitsForAGeneratedTypeThatAConverterTakes() throws Exception {
        source("app.Generate", "@interface Generate {}");
        source("app.AsInt", """
                class AsInt implements Converter<Generated, Integer> {
                    public Integer toStored(Generated value) { return value.x(); }
                    public Generated fromStored(Integer stored) { return new Generated(stored); }
                }
                """);
        source("app.Row", "@Generate @Model record Row(@Key int id, @Convert(AsInt.class) List<Generated> parts) {}");
        roundTrip("app", "RowTable", "new Row(1, List.of(new Generated(2)))", "1");

        assertThat(Compilation.of(sources, folder.resolve("out"), List.of(new TsubuProcessor(), new Generator()))
                        .clean()
                        .call("app.Check"))
                .isEqualTo(true);
    }

    @Test
    void fieldsMayBeNamedAsMethodsOfObject() throws Exception {
        source("app.Row", "@Model class Row { @Key int id; long wait = 5; int hashCode = 6; }");
        check("app", """
                Row row = RowTable.SCHEMA.decode(RowTable.SCHEMA.encode(new Row()));
                return List.of(row.wait, row.hashCode);
                """);

        assertThat(compile().call("app.Check")).isEqualTo(List.of(5L, 6));
    }

    @Test
    void inheritedFieldIsReachedWhereverItHides() throws Exception {
        source("lib.Base", """
                public class Base extends Hidden { public int shadowed = 1; protected int guarded = 2; }
                """);
        source("lib.Hidden", "class Hidden { private int secret = 3; public int secret() { return secret; } }");
        source("app.Row", """
                @Model class Row extends lib.Base {
                    @Key int id;
                    transient int shadowed;
                    int guarded() { return guarded; }
                }
                """);
        check("app", """
                Row row = RowTable.SCHEMA.decode(
                        RowTable.SCHEMA.encode(RowTable.builder().shadowed(4).guarded(5).secret(6).build()));
                return List.of(row.shadowed, ((lib.Base) row).shadowed, row.guarded(), row.secret());
                """);

        assertThat(compile().call("app.Check")).isEqualTo(List.of(0, 4, 5, 6));
    }

    @Test
    void subtypesMayBeClassesWithPrivateConstructors() throws Exception {
        source("app.Shape", """
                @Embeddable sealed interface Shape {
                    @Subtype(1) final class Dot implements Shape { private int size = 3; private Dot() {} }
                    @UnknownValue final class Other implements Shape { private Other() {} }
                }
                """);
        source("app.Row", "@Model record Row(@Key int id, @Column(rename = 1) List<Shape> shapes) {}");
        check("app", """
                Row row = RowTable.SCHEMA.decode(1, HexFormat.of().parseHex("810192920180920280"));
                return row.shapes().stream().map(shape -> shape.getClass().getSimpleName()).toList();
                """);

        assertThat(compile().call("app.Check")).isEqualTo(List.of("Dot", "Other"));
    }

    @Test
    void wildcardsAndLoneArraysCauseNoWarning() throws Exception {
        source("app.Names", """
                @Embeddable final class Names {
                    final String[] all;
                    private Names(String... all) { this.all = all; }
                    static Names of(String... all) { return new Names(all); }
                }
                """);
        source("app.Row", """
                @Model class Row {
                    @Key int id;
                    List<? extends Set<? extends Names>> open;
                    private Optional<? extends Names> hidden;
                    final SortedMap<String, ? extends Names> fixed;
                    Row(SortedMap<String, ? extends Names> fixed) { this.fixed = fixed; }
                }
                """);
        check("app", """
                Row row = new Row(new TreeMap<>(Map.of("k", Names.of("a", "b"))));
                return List.of(RowTable.SCHEMA.decode(RowTable.SCHEMA.encode(row)).fixed.get("k").all);
                """);

        assertThat(compile().call("app.Check")).isEqualTo(List.of("a", "b"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "public record Part(int x, int added) { public Part(int x) { this(x, 0); } }",
                "public class Part extends Above { private int x; } class Above { int added; }"
            })
    void typeThatHasGainedAFieldIsRefusedUntilTheModelIsCompiledAgain(String newer) throws Exception {
        String older =
                newer.contains("record") ? "public record Part(int x) {}" : "public class Part { private int x; }";
        source("lib.Part", "@Embeddable " + older);
        source("app.Row", "@Model record Row(@Key int id, List<lib.Part> parts) {}");
        check("app", """
                try (var mapper = dev.tsubu.Mapper.open("memory:")) {
                    List<String> refusals = new ArrayList<>();
                    for (Runnable use : List.<Runnable>of(
                            () -> RowTable.open(mapper), () -> RowTable.SCHEMA.encode(new Row(1, null)))) {
                        try {
                            use.run();
                        } catch (IllegalStateException e) {
                            refusals.add(e.getMessage());
                        }
                    }
                    return refusals;
                }
                """);
        assertThat(compile().call("app.Check")).isEqualTo(List.of());

        Path part = source("lib.Part", "@Embeddable " + newer);
        Compilation upgraded =
                Compilation.of(List.of(part), folder.resolve("out")).clean();

        String refusal = "Cannot use RowTable: lib.Part has changed since the table was compiled, and its new field"
                + " 'added' would not be stored. Compile the model again";
        assertThat(upgraded.call("app.Check")).isEqualTo(List.of(refusal, refusal));
    }

    @Test
    void compiledTypesGiveTheSameTableAsTheirSources() throws IOException {
        source("lib.Part", """
                @NullMarked @Embeddable public record Part(
                        @Column(rename = 2) String required, @Nullable String nullable, List<@Nullable String> notes,
                        Map<String, @Nullable List<String>> map, String @Nullable [] array, @Nullable String[][] grid,
                        @Default("B") Part.@Nullable Kind kind, Pair pair) {
                    public enum Kind { @Column(rename = 5) A, @UnknownValue B }
                    @Embeddable public static final class Pair {
                        public final String left;
                        public final @Nullable String right;
                        public Pair(@Nullable String right, String left) { this.left = left; this.right = right; }
                    }
                }
                """);
        Compilation.of(sources, folder.resolve("apart")).clean();
        Path row = source("app.Row", "@Model record Row(@Key int id, lib.Part part) {}");

        String together = compile().generated("app/RowTable.java");

        assertThat(together).contains("column required #2 string required", "column notes list<string?> required");
        assertThat(Compilation.of(List.of(row), folder.resolve("apart")).clean().generated("app/RowTable.java"))
                .isEqualTo(together);
    }

    @Test
    void compiledWrappersAndSubtypesGiveTheSameTableAsTheirSources() throws IOException {
        source("lib.Pay", """
                @Embeddable @Retired(3) public sealed interface Pay {
                    @Subtype(1) record Card(Id owner, Cents limit) implements Pay {}
                    @UnknownValue record Other() implements Pay {}
                    @Inline record Id(long value) { public static final Id NOBODY = new Id(0); }
                    @Convert(AsInt.class) record Cents(int count) {}
                    final class AsInt implements Converter<Cents, Integer> {
                        public Integer toStored(Cents value) { return value.count(); }
                        public Cents fromStored(Integer stored) { return new Cents(stored); }
                    }
                }
                """);
        Compilation.of(sources, folder.resolve("apart")).clean();
        Path row = source("app.Row", "@Model record Row(@Key lib.Pay.Id id, lib.Pay pay, java.util.Date at) {}");

        String together = compile().generated("app/RowTable.java");

        assertThat(together)
                .contains("column id long required key", "subtype Card #1", "column limit int", "retired #3");
        assertThat(Compilation.of(List.of(row), folder.resolve("apart")).clean().generated("app/RowTable.java"))
                .isEqualTo(together);
    }

    @Test
    void subtypeThatALibraryGainedSinceTheTableWasCompiledIsRefused() throws Exception {
        String pay = "@Embeddable public sealed interface Pay { @Subtype(1) record Card() implements Pay {} %s }";
        source("lib.Pay", pay.formatted(""));
        source("app.Row", "@Model record Row(@Key int id, lib.Pay pay) {}");
        compile();
        sources.clear();
        source("lib.Pay", pay.formatted("@Subtype(2) record Cash() implements Pay {}"));
        check("app", "return RowTable.SCHEMA.encode(new Row(1, new lib.Pay.Cash()));");
        Compilation newer = compile();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> newer.call("app.Check"))
                .withMessage("Cannot encode a lib.Pay$Cash: this subtype was added after the model was compiled."
                        + " Compile the model again");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"FileMeta file_meta", "HTTPLog http_log", "userID2 user_id2", "Sha256Sum sha256_sum", "I i"})
    void namesAreInSnakeCase(String pair) throws IOException {
        String[] names = pair.split(" ", 2);
        source("app." + names[0], "@Model record %1$s(@Key int %1$s) {}".formatted(names[0]));

        assertThat(compile().generated("app/" + names[0] + "Table.java"))
                .contains("model " + names[1] + "\\n", "column " + names[1] + " int");
    }

    private void assertRoundTrip(String inPackage, String table, String row, String key) throws Exception {
        roundTrip(inPackage, table, row, key);
        assertThat(compile().call(inPackage + ".Check")).isEqualTo(true);
    }

    private void roundTrip(String inPackage, String table, String row, String key) throws IOException {
        check(inPackage, """
                try (var mapper = dev.tsubu.Mapper.open("memory:")) {
                    var row = %s;
                    var table = %s.open(mapper);
                    table.put(row);
                    return table.get(%s).orElseThrow().equals(row);
                }
                """.formatted(row, table, key));
    }

    private void check(String inPackage, String body) throws IOException {
        source(inPackage + ".Check", """
                public class Check implements java.util.concurrent.Callable<java.lang.Object> {
                    public java.lang.Object call() { %s }
                }
                """.formatted(body));
    }

    private Path source(String name, String body) throws IOException {
        Path file = folder.resolve("src").resolve(name.replace('.', '/') + ".java");
        Files.createDirectories(file.getParent());
        String header = name.contains(".") ? "package " + name.substring(0, name.lastIndexOf('.')) + ";\n" : "";
        sources.add(Files.writeString(file, header + IMPORTS + body));
        return file;
    }

    private Compilation compile() throws IOException {
        return Compilation.of(sources, folder.resolve("out")).clean();
    }

    @SupportedAnnotationTypes("app.Generate")
    @SuppressWarnings("DoNotClaimAnnotations") // Or -Xlint warns that nobody did.
    private static final class Generator extends AbstractProcessor {
        private boolean done;

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latest();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!done) {
                done = true;
                try (Writer out = processingEnv
                        .getFiler()
                        .createSourceFile("app.Generated")
                        .openWriter()) {
                    out.write("package app; @dev.tsubu.annotations.Embeddable record Generated(int x) {}");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return true;
        }
    }
}
