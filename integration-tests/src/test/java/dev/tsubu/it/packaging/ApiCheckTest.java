package dev.tsubu.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.it.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** scripts/check-api, in a clone whose HEAD plays the last release. */
@Tag("slow")
class ApiCheckTest {
    private static final String API = "mapper-annotations/src/main/java/dev/tsubu/annotations/Released.java";
    private static final String INTERNAL =
            "mapper-annotations/src/main/java/dev/tsubu/annotations/internal/deep/Hidden.java";
    // Its package is what counts, and this module is the quickest to build.
    private static final String COMMAND = "mapper-annotations/src/main/java/dev/tsubu/cli/Command.java";

    private static final String UNDOCUMENTED =
            "mapper-annotations/src/main/java/dev/tsubu/annotations/Unmentioned.java";

    private Folder clone;

    @BeforeEach
    void release(@TempDir Path temp) {
        clone = new Folder(new Folder(temp).cloneCheckout("clone").path(), Map.of("XDG_CACHE_HOME", temp + "/cache"));
        clone.write("docs/released.md", "Use `Released`, `Hidden` and `Command`.");
        clone.write(UNDOCUMENTED, "package dev.tsubu.annotations; public interface Unmentioned { void old(); }");
        clone.write(
                API,
                "package dev.tsubu.annotations; public final class Released { private Released() {} public void old() {} public interface Nested { void inner(); } }");
        clone.write(
                INTERNAL,
                "package dev.tsubu.annotations.internal.deep; public final class Hidden { public void old() {} }");
        clone.write(COMMAND, "package dev.tsubu.cli; public final class Command { public void old() {} }");
        clone.succeed("git", "add", "-A");
        clone.succeed("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Release");
        clone.write("api-baseline", "\uFEFF# As a Windows editor saves it.\r\nHEAD \r\n");
    }

    @Test
    void failsOnRemovedMethodsUntilTheyAreListedAndBuildsTheReleaseOnce() {
        clone.write(API, clone.read(API).replace("old()", "renamed()").replace("void inner();", ""));

        Folder.Result result = check();

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.out() + result.err()).contains("REMOVED METHOD", "old()", "inner()", "is broken", "building");

        clone.write(
                "api-breaks",
                "\uFEFF# Why.\r\ndev.tsubu.annotations.Released#old() \r\n\r\ndev.tsubu.annotations.Released$Nested#inner()");

        assertThat(check().err()).contains("is kept").doesNotContain("building");
    }

    @Test
    void passesAnAddedMethodAndAnyChangeOfInternalsTheCommandOrWhatTheManualLeavesOut() {
        clone.write(UNDOCUMENTED, clone.read(UNDOCUMENTED).replace("old()", "renamed()"));
        clone.write(API, clone.read(API).replace("old() {}", "old() {} public void added() {}"));
        clone.write(INTERNAL, clone.read(INTERNAL).replace("old()", "renamed()"));
        clone.write(COMMAND, clone.read(COMMAND).replace("old()", "renamed()"));

        Folder.Result result = check();

        assertThat(result.err()).contains("is kept");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    void saysSoIfNoRevisionIsNamed() {
        clone.write("api-baseline", "# None yet.\n");

        assertThat(clone.succeed("scripts/check-api").err()).contains("names no revision");
    }

    @Test
    void failsOnAnUnknownRevision() {
        clone.write("api-baseline", "v99\n");

        Folder.Result result = check();

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).contains("'v99'");
    }

    private Folder.Result check() {
        return clone.run("scripts/check-api", "-pl", "mapper-annotations", "-am");
    }
}
